package forms

import (
	"bytes"
	"slices"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// readLine reads a line that holds a whole puzzle, or was meant to. Beside the puzzle it may have
// an id, a rating, the solution and a comment.
func readLine(line []byte) (puzzle Puzzle, found bool) {
	grids := make([]sudoku.Grid, 0, 2)
	for word, rest := nextWord(line); len(word) > 0; word, rest = nextWord(rest) {
		if word[0] == '#' && len(grids) > 0 {
			break
		}
		word, _, _ = bytes.Cut(word, []byte("#"))
		if !meantAsGrid(word) {
			continue
		}
		grid, err := readGrid(word)
		if err != nil {
			return Puzzle{Err: err}, true
		}
		grids = append(grids, grid)
	}
	if len(grids) == 0 {
		return readSpacedLine(line)
	}

	sparsest := slices.MinFunc(grids, func(a, b sudoku.Grid) int { return a.Filled() - b.Filled() })
	for _, grid := range grids {
		if grid != sparsest && !completes(grid, sparsest) {
			return Puzzle{Err: ambiguous("the line has %d grids that are not a puzzle and its solution; "+
				`put each on its own line, or name one column "puzzle" in a header`, len(grids))}, true
		}
	}
	return Puzzle{Grid: sparsest}, true
}

// nextWord returns the first word of a text, or none, and what follows it.
func nextWord(text []byte) (word, rest []byte) {
	text = bytes.TrimLeftFunc(text, endsWord)
	skipped := 0
	if len(text) >= sudoku.Cells && isGrid(text[:sudoku.Cells]) {
		skipped = sudoku.Cells
	}
	if end := bytes.IndexFunc(text[skipped:], endsWord); end >= 0 {
		return text[:skipped+end], text[skipped+end:]
	}
	return text, nil
}

func isGrid(text []byte) bool {
	var grid sudoku.Grid
	return exactGrid(text, &grid)
}

func endsWord(char rune) bool { return !isCell(char) && (isSpacing(char) || char == '=') }

// meantAsGrid tells a grid, even a damaged one, from a long id, a title or a border.
func meantAsGrid(word []byte) bool {
	const shortest = 45
	if len(word) < shortest {
		return false
	}
	if isGrid(word) {
		return true
	}
	cells, strays := census(word)
	if cells+strays == sudoku.Cells {
		return bytes.ContainsAny(word, "123456789") || strays == 0
	}
	return cells >= shortest && strays <= cells/8
}

func completes(solution, puzzle sudoku.Grid) bool {
	_, err := sudoku.Overlay(puzzle, solution)
	return err == nil && solution.Filled() == sudoku.Cells
}

// readSpacedLine reads a puzzle whose cells stand apart: singly, in threes or in rows.
func readSpacedLine(line []byte) (puzzle Puzzle, found bool) {
	line, _, _ = bytes.Cut(line, []byte("#"))
	if fields := splitFields(line, delimiterOf(line)); len(fields) == sudoku.Cells {
		for i := 0; i < len(fields) && puzzle.Err == nil; i++ {
			puzzle.Grid[i], puzzle.Err = readField(fields[i])
		}
		if puzzle.Err == nil {
			return puzzle, true
		}
	}
	if cells, strays := census(line); cells < sudoku.Cells/2 || strays > cells/8 {
		return Puzzle{}, false
	}

	// Uneven groups could be a short puzzle whose rating makes up the count.
	groups := bytes.FieldsFunc(line, isSpacing)
	even := !slices.ContainsFunc(groups, func(group []byte) bool { return len(group) != len(groups[0]) })
	grid, err := readGrid(line)
	if err == nil && !even {
		return Puzzle{Err: ambiguous("the cells come in uneven groups, so some may be an id or a rating")}, true
	}
	return Puzzle{Grid: grid, Err: err}, true
}
