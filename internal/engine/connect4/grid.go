package connect4

import (
	"slices"
	"strings"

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

// ParseGrid reads an unfinished position in the form of Grid, or in another notation whose counts
// of stones tell who began. It returns the size of the board and one order of moves that leads
// there, or refuses a grid that no game reaches.
func ParseGrid(grid []string) (Size, []int, error) { return ParseGridBegunBy(grid, "") }

// ParseGridBegunBy is ParseGrid for a caller who may know the symbol of the side that began. That
// side is black, whatever its symbol.
func ParseGridBegunBy(grid []string, first string) (Size, []int, error) {
	rows := make([][]rune, len(grid))
	for i, row := range grid {
		rows[len(grid)-1-i] = rowSymbols(row)
	}
	size := Size{Rows: len(rows)}
	if len(rows) > 0 {
		size.Columns = len(rows[0])
	}
	if err := size.Validate(); err != nil {
		return Size{}, nil, err
	}
	symbols, err := chooseNotation(string(slices.Concat(rows...)), first)
	if err != nil {
		return Size{}, nil, err
	}
	stacks, err := readStacks(size, rows, symbols)
	if err != nil {
		return Size{}, nil, err
	}
	moves, err := playStacks(size, stacks)
	if err != nil {
		return Size{}, nil, symbols.explain(err)
	}
	return size, moves, nil
}

// stack is the stones of one column, from the bottom.
type stack []Color

// readStacks reads rows that are listed from the bottom.
func readStacks(size Size, rows [][]rune, symbols notation) ([]stack, error) {
	stacks := make([]stack, size.Columns)
	for j, row := range rows {
		if len(row) != size.Columns {
			return nil, refusal.Invalid(reasonUnreadable,
				"row %d from the bottom has %d cells, but the bottom row has %d", j+1, len(row), size.Columns)
		}
		for i, symbol := range row {
			cell := Cell{Column: i + 1, Row: j + 1}
			switch color, known := symbols.colorOf(symbol); {
			case !known:
				return nil, refusal.Invalid(reasonUnreadable, "%s holds %q: write %s, and a dot for an empty cell", cell, symbol, pairsInWords)
			case color == None:
			case len(stacks[i]) != j:
				return nil, refusal.Invalid(reasonImpossible, "the stone at %s has an empty cell below it", cell)
			default:
				stacks[i] = append(stacks[i], color)
			}
		}
	}
	return stacks, nil
}

// playStacks returns the moves of an unfinished game that builds the stacks.
func playStacks(size Size, stacks []stack) ([]int, error) {
	if err := checkStones(size, stacks); err != nil {
		return nil, err
	}
	moves, err := orderMoves(stacks)
	if err != nil {
		return nil, err
	}
	_, err = ReplayUnfinished(size, moves)
	return moves, err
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
