package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	pb "github.com/parlor/parlor/proto/parlor/connect4/v1"
)

const discLetters = "BR"

var (
	frameStyle = console.Style{Ink: 111, Paper: 26}
	discStyles = map[byte]console.Style{
		'B': {Ink: 231, Paper: 16, Bold: true},
		'R': {Ink: 231, Paper: 160, Bold: true},
		'.': {Ink: 248, Paper: 255},
	}
)

func (c *connect4) seatName(seat int32) string {
	letter := discLetters[seat : seat+1]
	if len(c.game.GetMatch().GetYourSeats()) == 2 {
		return letter
	}
	return letter + " (" + c.holder(seat) + ")"
}

func (c *connect4) help() console.Help {
	help := console.Help{
		Rules: "Black (B) and red (R) drop discs in turn, black first. A disc falls to the lowest free cell of its column. " +
			"Four in a line, across, up or slanting, win; a full board is a draw. The last disc stands in brackets.",
		Entries: "Type a column's number to drop a disc.",
		Keys:    fmt.Sprintf("1-%d drop, or left/right and enter", c.game.GetColumns()),
	}
	if c.wide() {
		help.Keys = "a number or left/right, then enter"
	}
	return help
}

func (c *connect4) frame() console.Frame {
	game := c.game
	frame := console.Frame{Title: fmt.Sprintf("Connect 4, %d x %d", game.GetColumns(), game.GetRows()), Board: c.board()}
	switch dropsLeft := game.GetWinIn() - (int32(len(game.GetMoves()))-game.GetOpeningLength()+1)/2; {
	case c.over() && game.GetWinIn() > 0 && dropsLeft == 0 && len(game.GetWinningCells()) == 0:
		frame.Status = "You ran out of drops. "
	case c.over():
	case c.falling != 0 && !c.mine(1-c.turn()):
		frame.Status = "Waiting for " + c.seatName(1-c.turn()) + "..."
	case game.GetWinIn() > 0:
		frame.Status = c.seatName(c.turn()) + " to move, and win within " + count(dropsLeft, "drop", "drops")
	default:
		frame.Status = fmt.Sprintf("%s to move, column 1-%d", c.seatName(c.turn()), game.GetColumns())
	}
	return frame
}

func (c *connect4) board() string {
	grid, last := c.gridAndLastDisc()
	var lines []string
	if c.hasCursor() {
		mover := discLetters[c.turn()]
		lines = append(lines, strings.Repeat(" ", 2+4*int(c.cursor))+c.Pen.Paint(fmt.Sprintf("[%c]", mover), discStyles[mover]))
	}
	numbers := ""
	for column := range c.game.GetColumns() {
		numbers += fmt.Sprintf("%4d", column+1)
	}
	lines = append(lines, numbers)

	side, floor := "|", "+"+strings.Repeat("-", len(numbers)+1)+"+"
	if c.Pen.Color {
		side, floor = " ", c.Pen.Paint(strings.Repeat(" ", len(floor)), frameStyle)
	}
	for i, letters := range grid {
		if c.Pen.Color {
			lines = append(lines, floor)
		}
		line := c.Pen.Paint(side+" ", frameStyle)
		for j, letter := range letters {
			place := [2]int32{int32(j + 1), int32(len(grid) - i)}
			line += c.disc(letter, place, place == last) + c.Pen.Paint(" ", frameStyle)
		}
		lines = append(lines, line+c.Pen.Paint(side, frameStyle))
	}
	return strings.Join(append(lines, floor), "\n")
}

// gridAndLastDisc includes a falling disc, and gives the last one's column and row.
func (c *connect4) gridAndLastDisc() (grid [][]byte, last [2]int32) {
	for _, row := range c.game.GetGrid() {
		grid = append(grid, []byte(row))
	}
	moves := c.game.GetMoves()
	if c.falling != 0 {
		moves = append(slices.Clip(moves), c.falling)
	}
	for _, column := range moves {
		if column == moves[len(moves)-1] {
			last = [2]int32{column, last[1] + 1}
		}
	}
	if c.falling != 0 {
		grid[len(grid)-int(last[1])][last[0]-1] = discLetters[c.turn()]
	}
	return grid, last
}

func (c *connect4) disc(letter byte, place [2]int32, last bool) string {
	format, style := " %c ", discStyles[letter]
	switch {
	case slices.ContainsFunc(c.game.GetWinningCells(), func(cell *pb.Cell) bool { return place == [2]int32{cell.GetColumn(), cell.GetRow()} }):
		format, style.Ink = "*%c*", 226
	case last:
		format = "(%c)"
	}
	return c.Pen.Paint(fmt.Sprintf(format, letter), style)
}
