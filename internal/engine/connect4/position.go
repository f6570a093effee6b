package connect4

import "github.com/parlor/parlor/internal/refusal"

// Color is a side, or the content of a cell.
type Color int8

const (
	// None is an empty cell, or nobody.
	None Color = iota
	// Black moves first.
	Black
	// Red moves second.
	Red
)

// Opponent returns the other side.
func (c Color) Opponent() Color { return [...]Color{None, Red, Black}[c] }

func (c Color) String() string { return [...]string{"none", "black", "red"}[c] }

// Position is a board that play has led to. It is an immutable value, and two positions are ==
// when they hold the same stones, whatever the order of the moves.
type Position struct {
	mover, occupied Bitboard
	columns, rows   uint8
	won             bool // by the last move
}

// Empty returns the position before the first move on a board of a valid size.
func Empty(size Size) Position {
	return Position{columns: uint8(size.Columns), rows: uint8(size.Rows)}
}

// Size returns the shape of the board.
func (p Position) Size() Size { return Size{Columns: int(p.columns), Rows: int(p.rows)} }

// Stones returns the number of moves made.
func (p Position) Stones() int { return p.occupied.Count() }

// Bits returns the stones of the side to move, and the stones of both sides.
func (p Position) Bits() (mover, occupied Bitboard) { return p.mover, p.occupied }

// Mover returns the side to move, or that would move if the game were not over.
func (p Position) Mover() Color {
	if p.Stones()%2 == 0 {
		return Black
	}
	return Red
}

// At returns the content of a cell of the board.
func (p Position) At(cell Cell) Color {
	switch place := p.Size().Bit(cell); {
	case p.mover.Meets(place):
		return p.Mover()
	case p.occupied.Meets(place):
		return p.Mover().Opponent()
	default:
		return None
	}
}

// Height returns the number of stones in a column of the board.
func (p Position) Height(column int) int {
	return p.occupied.And(p.Size().Column(column)).Count()
}

// Over reports whether the game is won or the board is full.
func (p Position) Over() bool { return p.won || p.Stones() == p.Size().Cells() }

// Winner returns the side that has four in a line, or None.
func (p Position) Winner() Color {
	if !p.won {
		return None
	}
	return p.Mover().Opponent()
}

// WinningCells returns every cell of every winning line, by column and then by row.
func (p Position) WinningCells() []Cell {
	return p.Size().cells(p.Size().fours(p.occupied.Xor(p.mover)))
}

func (s Size) cells(set Bitboard) []Cell {
	var cells []Cell
	for ; !set.Empty(); set = set.Xor(set.Lowest()) {
		cells = append(cells, s.CellOf(set))
	}
	return cells
}

// CanPlay reports whether Play would accept the column.
func (p Position) CanPlay(column int) bool {
	return !p.won && column >= 1 && column <= int(p.columns) && p.Height(column) < int(p.rows)
}

// OpenColumns returns the legal moves from left to right: none if the game is over.
func (p Position) OpenColumns() []int {
	open := make([]int, 0, p.columns)
	for column := 1; column <= int(p.columns); column++ {
		if p.CanPlay(column) {
			open = append(open, column)
		}
	}
	return open
}

// Play returns the position after the side to move drops a stone, or refuses an illegal move.
func (p Position) Play(column int) (Position, error) {
	switch {
	case column < 1 || column > int(p.columns):
		return p, refusal.Invalid("COLUMN_OUT_OF_RANGE",
			"there is no column %d: the columns are 1 to %d", column, p.columns)
	case p.Over():
		return p, p.CheckUnfinished()
	case !p.CanPlay(column):
		return p, refusal.NotNow("COLUMN_FULL", "column %d is full", column)
	}
	return p.After(column), nil
}

// After is Play for a column that is known to be legal.
func (p Position) After(column int) Position {
	stone := p.landing(column)
	p.won = !p.Size().fours(p.mover.Or(stone)).Empty()
	p.mover = p.occupied.Xor(p.mover)
	p.occupied = p.occupied.Or(stone)
	return p
}

func (p Position) landing(column int) Bitboard {
	return p.Size().Bit(Cell{Column: column, Row: p.Height(column) + 1})
}

// Wins reports whether a drop in the column is legal and completes a line.
func (p Position) Wins(column int) bool {
	return p.CanPlay(column) && p.After(column).won
}

// WinningColumn returns the leftmost column in which the side to move wins at once, or 0.
func (p Position) WinningColumn() int {
	for column := 1; column <= int(p.columns); column++ {
		if p.Wins(column) {
			return column
		}
	}
	return 0
}

// Pass returns the same stones with the sides exchanged, to ask what the opponent threatens.
func (p Position) Pass() Position {
	p.mover = p.occupied.Xor(p.mover)
	return p
}

// Mirror returns the position flipped left to right, which has the same score.
func (p Position) Mirror() Position {
	size := p.Size()
	flip := func(set Bitboard) (flipped Bitboard) {
		for ; !set.Empty(); set = set.Xor(set.Lowest()) {
			cell := size.CellOf(set)
			cell.Column = size.Columns + 1 - cell.Column
			flipped = flipped.Or(size.Bit(cell))
		}
		return flipped
	}
	p.mover, p.occupied = flip(p.mover), flip(p.occupied)
	return p
}

// CheckUnfinished refuses a position in which nobody can move, and says how it ended.
func (p Position) CheckUnfinished() error {
	switch {
	case p.won:
		return errFinished(p.Winner(), p.WinningCells())
	case p.Over():
		return refusal.Invalid(reasonFinished, "the game is over: the board is full")
	}
	return nil
}

const reasonFinished = "POSITION_FINISHED"

func errFinished(winner Color, line []Cell) error {
	return refusal.Invalid(reasonFinished, "the game is over: %s has four in a line through %s", winner, line[0])
}
