package connect4

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/engine/referee"
)

func (g *Game) ParseMove(text string) (referee.Move, error) {
	column, err := strconv.Atoi(text)
	if err != nil {
		return nil, referee.Unreadable(text, fmt.Sprintf("a column from 1 to %d", g.Columns))
	}
	return Drop(column), nil
}

func (*Game) FindMoves(text string) [][]int { return referee.FindNumbers(text) }

func (g *Game) Rules() string {
	rules := fmt.Sprintf("Connect 4, on %d columns of %d rows. Black (B, seat 0) and red (R, seat 1) take turns to drop a disc "+
		"into a column that is not full, where it falls to the lowest empty cell (a dot). Four discs of one color in a line, "+
		"across, upright or diagonal, win. A full board is a draw.\n", g.Columns, g.Rows)
	if g.WinIn > 0 {
		rules += fmt.Sprintf("This is a puzzle: black must win within %d drops, or else loses.\n", g.WinIn)
	}
	return rules + fmt.Sprintf("A move is a column, from 1 on the left to %d.", g.Columns)
}

// Text is the same for every viewer but for whose discs are theirs, since Connect 4 has no secrets.
func (g *Game) Text(seat int) string {
	var text strings.Builder
	for column := 1; column <= g.Columns; column++ {
		fmt.Fprintf(&text, "%2d ", column)
	}
	for _, row := range g.position.Grid() {
		text.WriteString("\n " + strings.Join(strings.Split(row, ""), "  "))
	}
	if len(g.Moves) > 0 {
		fmt.Fprintf(&text, "\nThe last disc fell in column %d.", g.Moves[len(g.Moves)-1])
	}
	if g.WinIn > 0 {
		fmt.Fprintf(&text, "\nDrops left for black: %d", g.WinIn-g.Drops(BlackSeat))
	}
	if seat != referee.Nobody {
		text.WriteString("\nYou play " + [...]string{BlackSeat: "black (B).", RedSeat: "red (R)."}[seat])
	}
	return text.String()
}

var discEmoji = strings.NewReplacer("B", "⚫", "R", "🔴", ".", "⚪")

func (g *Game) Compact(int) string {
	var text strings.Builder
	for column := 1; column <= g.Columns; column++ {
		text.WriteString(referee.Keycap(column % 10))
	}
	return text.String() + "\n" + discEmoji.Replace(strings.Join(g.position.Grid(), "\n"))
}
