package generator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// Symmetry is a symmetry of the pattern of givens.
type Symmetry uint8

const (
	// NoSymmetry asks for none.
	NoSymmetry Symmetry = iota
	// HalfTurn looks the same upside down, as most printed puzzles do.
	HalfTurn
	// QuarterTurn looks the same from all four sides.
	QuarterTurn
	// Mirror has its left mirrored on its right.
	Mirror
	// Flip has its top mirrored on its bottom.
	Flip
	// Diagonal is mirrored in the diagonal from r1c1 to r9c9.
	Diagonal
	// Full has every symmetry of the square.
	Full
)

// motion moves a cell, given as row and column.
type motion func(row, column int) (int, int)

func halfTurn(row, column int) (int, int)    { return 8 - row, 8 - column }
func quarterTurn(row, column int) (int, int) { return column, 8 - row }
func mirror(row, column int) (int, int)      { return row, 8 - column }
func flip(row, column int) (int, int)        { return 8 - row, column }
func diagonal(row, column int) (int, int)    { return column, row }

var symmetries = [...]struct {
	name string
	// orbits are the groups of cells that are all given or all empty.
	orbits [][]uint8
}{
	NoSymmetry:  {"none", orbits()},
	HalfTurn:    {"half-turn", orbits(halfTurn)},
	QuarterTurn: {"quarter-turn", orbits(quarterTurn)},
	Mirror:      {"mirror", orbits(mirror)},
	Flip:        {"flip", orbits(flip)},
	Diagonal:    {"diagonal", orbits(diagonal)},
	Full:        {"full", orbits(quarterTurn, mirror)},
}

// Symmetries lists them all, NoSymmetry first.
func Symmetries() []Symmetry {
	return []Symmetry{NoSymmetry, HalfTurn, QuarterTurn, Mirror, Flip, Diagonal, Full}
}

func (s Symmetry) String() string { return symmetries[s].name }

// ParseSymmetry reads a symmetry's name, in any case, with a hyphen, an underscore or a space.
func ParseSymmetry(name string) (Symmetry, error) {
	plain := strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(name))
	var names []string
	for _, s := range Symmetries() {
		if s.String() == plain {
			return s, nil
		}
		names = append(names, s.String())
	}
	return 0, fmt.Errorf("there is no symmetry %q; choose from %s", name, strings.Join(names, ", "))
}

// orbits splits the cells into the groups that the motions carry into each other.
func orbits(motions ...motion) (groups [][]uint8) {
	for first := range uint8(sudoku.Cells) {
		group := []uint8{first}
		for i := 0; i < len(group); i++ {
			for _, move := range motions {
				row, column := move(sudoku.Row(int(group[i])), sudoku.Column(int(group[i])))
				if cell := uint8(9*row + column); !slices.Contains(group, cell) {
					group = append(group, cell)
				}
			}
		}
		if slices.Min(group) == first {
			groups = append(groups, group)
		}
	}
	return groups
}
