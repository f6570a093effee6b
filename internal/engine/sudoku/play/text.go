package play

import (
	"regexp"
	"strings"

	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/engine/sudoku"
)

const (
	// gridRules are what may stand between the cells of a whole grid.
	gridRules = " \t\r\n|,+-[]"
	// gridForm matches a run of cells that is long enough for a grid. A full stop after a word is no cell.
	gridForm = `(?:\b\d|\B\.)[\d.\s|,+\-\[\]]{79,}[\d.]`
)

var moveForm = regexp.MustCompile(`(?i)\br\d+ ?c\d+ ?= ?\d+\b|\bundo\b|` + gridForm)

// ParseMove allows capitals and spaces, and in a grid also the rules between its boxes.
func (g *Game) ParseMove(text string) (referee.Move, error) {
	bare := strings.ToLower(strings.Map(func(char rune) rune {
		if strings.ContainsRune(gridRules, char) && (char == ' ' || len(text) >= sudoku.Cells) {
			return -1
		}
		return char
	}, text))
	isDigit := func(at int, lowest byte) bool { return bare[at] >= lowest && bare[at] <= '9' }
	if len(bare) == sudoku.Cells+1 {
		bare = strings.TrimSuffix(bare, ".") // the end of a sentence
	}
	if bare == (Undo{}).String() {
		return Undo{}, nil
	} else if len(bare) == 6 && bare[0] == 'r' && isDigit(1, '1') && bare[2] == 'c' && isDigit(3, '1') && bare[4] == '=' && isDigit(5, '0') {
		return Place{Cell: 9*int(bare[1]-'1') + int(bare[3]-'1'), Digit: int(bare[5] - '0')}, nil
	} else if grid, err := sudoku.Parse(bare); err == nil {
		return Fill{grid}, nil
	}
	return nil, referee.Unreadable(text, "an entry such as r1c3=9, a whole grid of 81 digits, or undo")
}

func (*Game) FindMoves(text string) [][]int { return moveForm.FindAllStringIndex(text, -1) }

func (*Game) Rules() string {
	return "Sudoku. Fill the empty cells (dots) with the digits 1 to 9, so that no row, column or 3 x 3 box holds a digit twice. " +
		"The givens cannot be changed, and there is one solution. Rows (r) count from 1 at the top, and columns (c) from 1 on the left.\n" +
		"A move is an entry, written r<row>c<column>=<digit> with 0 to clear the cell; or the whole grid as 81 digits, row by row; or undo."
}

// Text shows the player's grid and the givens side by side, and names the entries that break a rule.
func (g *Game) Text(int) string {
	text := append(make([]byte, 0, 768), "   Your grid                Givens\n c 1 2 3   4 5 6   7 8 9    1 2 3   4 5 6   7 8 9"...)
	grid, givens := g.Grid.String(), g.Problem.String()
	for row := range 9 {
		if row == 3 || row == 6 {
			text = append(text, "\n   ------+-------+------    ------+-------+------"...)
		}
		text = appendRow(append(text, '\n', 'r', '1'+byte(row)), grid[9*row:][:9])
		text = appendRow(append(text, "   "...), givens[9*row:][:9])
	}
	heading := "\nRepeated in their row, column or box:"
	for cell, digit := range g.Grid {
		if digit == g.Problem[cell] {
			continue
		}
		if _, repeated := g.Grid.Conflict(cell); repeated {
			text, heading = append(append(append(text, heading...), ' '), placeTexts[cell][digit]...), ""
		}
	}
	return string(text)
}

func appendRow(text []byte, cells string) []byte {
	for column := range 9 {
		if column == 3 || column == 6 {
			text = append(text, " |"...)
		}
		text = append(text, ' ', cells[column])
	}
	return text
}

func (g *Game) Compact(int) string {
	var text strings.Builder
	for cell, digit := range g.Grid {
		switch {
		case cell == 0:
		case cell%27 == 0:
			text.WriteString("\n\n")
		case cell%9 == 0:
			text.WriteString("\n")
		case cell%3 == 0:
			text.WriteString(" ")
		}
		if digit == 0 {
			text.WriteString("⬜")
		} else {
			text.WriteString(referee.Keycap(int(digit)))
		}
	}
	return text.String()
}
