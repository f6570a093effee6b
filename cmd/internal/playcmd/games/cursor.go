package games

// cursor is a place on a grid, counted row by row from 0.
type cursor int32

var arrows = map[string][2]int32{"left": {0, -1}, "right": {0, 1}, "up": {-1, 0}, "down": {1, 0}}

// step follows an arrow key, wrapping round the edges, and reports whether the key was one.
func (c *cursor) step(key string, rows, columns int32) bool {
	by, ok := arrows[key]
	row, column := int32(*c)/columns, int32(*c)%columns
	*c = cursor((row+by[0]+rows)%rows*columns + (column+by[1]+columns)%columns)
	return ok
}

// brackets returns what stands either side of a cell.
func (c cursor) brackets(index int, shown bool) (left, right string) {
	if shown && int(c) == index {
		return "[", "]"
	}
	return " ", " "
}

func isDigit(key string) bool { return len(key) == 1 && key >= "0" && key <= "9" }
