package connect4

import (
	"strings"
	"unicode"

	"github.com/parlor/parlor/internal/refusal"
)

const (
	reasonUnreadable = "GRID_UNREADABLE"
	reasonImpossible = "POSITION_IMPOSSIBLE"
)

// Grid returns the rows from top to bottom, with "B" for black, "R" for red and "." for empty.
func (p Position) Grid() []string {
	size := p.Size()
	grid := make([]string, size.Rows)
	for i := range grid {
		letters := make([]byte, size.Columns)
		for j := range letters {
			letters[j] = ".BR"[p.At(Cell{Column: j + 1, Row: size.Rows - i})]
		}
		grid[i] = string(letters)
	}
	return grid
}

// String returns the grid, a row a line.
func (p Position) String() string { return strings.Join(p.Grid(), "\n") }

// ParseGrid reads an unfinished position in the form of Grid, in either case and with any spaces
// between cells. It returns the size of the board and one order of moves that leads there, or
// refuses a grid that no game reaches.
func ParseGrid(grid []string) (Size, []int, error) {
	size, stacks, err := readStacks(grid)
	if err != nil {
		return Size{}, nil, err
	}
	if err := checkStones(size, stacks); err != nil {
		return Size{}, nil, err
	}
	moves, err := orderMoves(stacks)
	if err != nil {
		return Size{}, nil, err
	}
	if _, err := ReplayUnfinished(size, moves); err != nil {
		return Size{}, nil, err
	}
	return size, moves, nil
}

// stack is the stones of one column, from the bottom.
type stack []Color

func readStacks(grid []string) (Size, []stack, error) {
	size := Size{Rows: len(grid)}
	if len(grid) > 0 {
		size.Columns = len(rowLetters(grid[len(grid)-1]))
	}
	if err := size.Validate(); err != nil {
		return Size{}, nil, err
	}
	stacks := make([]stack, size.Columns)
	for row := 1; row <= size.Rows; row++ {
		letters := rowLetters(grid[size.Rows-row])
		if len(letters) != size.Columns {
			return Size{}, nil, refusal.Invalid(reasonUnreadable,
				"row %d from the bottom has %d cells, but the bottom row has %d", row, len(letters), size.Columns)
		}
		for i, letter := range letters {
			var err error
			if stacks[i], err = stacks[i].with(letter, Cell{Column: i + 1, Row: row}); err != nil {
				return Size{}, nil, err
			}
		}
	}
	return size, stacks, nil
}

func rowLetters(row string) []rune {
	return []rune(strings.Join(strings.Fields(row), ""))
}

// with returns the stack after reading the letter in one of its cells.
func (s stack) with(letter rune, cell Cell) (stack, error) {
	var color Color
	switch unicode.ToUpper(letter) {
	case '.':
		return s, nil
	case 'B':
		color = Black
	case 'R':
		color = Red
	default:
		return nil, refusal.Invalid(reasonUnreadable, "%s holds %q: write B, R or a dot", cell, letter)
	}
	if len(s) != cell.Row-1 {
		return nil, refusal.Invalid(reasonImpossible, "the stone at %s has an empty cell below it", cell)
	}
	return append(s, color), nil
}

// checkStones refuses unequal numbers of turns, and a game that is already won.
func checkStones(size Size, stacks []stack) error {
	var stones [Red + 1]Bitboard
	for i, stack := range stacks {
		for j, color := range stack {
			stones[color] = stones[color].Or(size.Bit(Cell{Column: i + 1, Row: j + 1}))
		}
	}
	if black, red := stones[Black].Count(), stones[Red].Count(); black != red && black != red+1 {
		return refusal.Invalid(reasonImpossible,
			"black has %d stones and red has %d, but black moves first and has as many as red or one more", black, red)
	}
	for _, color := range []Color{Black, Red} {
		if line := size.fours(stones[color]); !line.Empty() {
			return errFinished(color, size.cells(line))
		}
	}
	return nil
}
