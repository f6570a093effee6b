package logic

// house is a box, a row or a column. Its nine cells, in reading order, are its spots.
type house uint8

// The kinds of house. House 9*kind + i is number i of its kind.
const (
	box = iota
	row
	column
)

const houseCount house = 27

func (h house) kind() int { return int(h / 9) }

var (
	houseCells [houseCount]cells
	cellAt     [houseCount][9]uint8
	housesOf   [81][3]house // by kind
	spotsOf    [81][3]mask  // the cell's spot in each of its houses
	peers      [81]cells    // the 20 cells that a cell sees
)

func init() {
	for cell := range 81 {
		r, c := cell/9, cell%9
		numbers := [3]int{box: r/3*3 + c/3, row: r, column: c}
		spots := [3]int{box: r%3*3 + c%3, row: c, column: r}
		for kind, spot := range spots {
			h := house(9*kind + numbers[kind])
			houseCells[h] = houseCells[h].or(only(cell))
			cellAt[h][spot] = uint8(cell)
			housesOf[cell][kind] = h
			spotsOf[cell][kind] = bit(spot)
		}
	}
	for cell := range 81 {
		for _, h := range housesOf[cell] {
			peers[cell] = peers[cell].or(houseCells[h]).without(only(cell))
		}
	}
}

// at returns the cells in some spots of the house.
func (h house) at(spots mask) cells {
	var set cells
	for spot := range spots.each {
		set = set.or(only(int(cellAt[h][spot])))
	}
	return set
}

// seeingAll returns the cells that see every cell of the set.
func seeingAll(set cells) cells {
	seeing := allCells
	for cell := range set.each {
		seeing = seeing.and(peers[cell])
	}
	return seeing
}

// housesAround yields the houses that hold all of a set that is not empty.
func (c cells) housesAround(yield func(house) bool) {
	for _, h := range housesOf[c.first()] {
		if c.within(houseCells[h]) && !yield(h) {
			return
		}
	}
}
