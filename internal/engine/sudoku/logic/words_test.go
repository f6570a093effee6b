package logic_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

var (
	cellWord   = regexp.MustCompile(`r\dc\d`)
	digitWord  = regexp.MustCompile(`\b\d\b`)
	conclusion = regexp.MustCompile(`^[A-Zr][^%]+(?:, so|\. So) ([^%]+)\.$`)
	clause     = regexp.MustCompile(`(r\dc\d.*?) (is|cannot be) (\d(?:(?:,| or) \d)*)`)
)

func cellsIn(text string) (cells []int) {
	for _, name := range cellWord.FindAllString(text, -1) {
		cells = append(cells, int(name[1]-'1')*9+int(name[3]-'1'))
	}
	return cells
}

func TestASentenceEndsWithExactlyWhatItsStepDoes(t *testing.T) {
	for _, known := range logic.KnownPuzzles(t) {
		for _, step := range explain(t, known.Puzzle).Steps {
			end := conclusion.FindStringSubmatch(step.Sentence)
			require.NotNil(t, end, step.Sentence)
			said := map[string][]logic.Candidate{}
			for _, words := range clause.FindAllStringSubmatch(end[1], -1) {
				for _, cell := range cellsIn(words[1]) {
					for _, digit := range digitWord.FindAllString(words[3], -1) {
						said[words[2]] = append(said[words[2]], logic.Candidate{Cell: cell, Digit: digit[0] - '0'})
					}
				}
			}
			require.ElementsMatch(t, step.Placements, said["is"], step.Sentence)
			require.ElementsMatch(t, step.Removals, said["cannot be"], step.Sentence)
		}
	}
}

func TestAHiddenSingleNamesTheDigitsThatCauseIt(t *testing.T) {
	grid := logic.KnownPuzzle(t, logic.HiddenSingleInLine)
	for _, step := range explain(t, grid).Steps {
		placed := step.Placements[0]
		if step.Technique != logic.LastCell {
			reason, _, _ := strings.Cut(step.Sentence, ", so ")
			blockers := cellsIn(reason)
			require.Subset(t, step.Cells, blockers)
			for _, cell := range step.Cells {
				ruledOut := grid[cell] != 0
				for _, blocker := range blockers {
					ruledOut = ruledOut || grid[blocker] == placed.Digit && sudoku.Sees(blocker, cell)
				}
				require.Equal(t, cell != placed.Cell, ruledOut, "%s in %s", sudoku.Describe(cell), step.Sentence)
			}
		}
		grid[placed.Cell] = placed.Digit
	}
}

func TestSentencesGiveTheArgument(t *testing.T) {
	for technique, want := range map[logic.Technique]string{
		logic.HiddenSingleInBox: "Box 5 needs its 1, and the 1s in r1c5, r4c3 and r9c4 rule out all but one of the empty cells there, so r5c6 is 1.",
		logic.XYWing: "r5c4 is 5 or 8. If it is 8, then r6c6 (1 or 8) is 1; if it is 5, then r9c4 (1 or 5) is 1. " +
			"In every case one of r6c6 and r9c4 is 1, and a cell that sees both is not. So r7c6, r8c6 and r9c6 cannot be 1.",
		logic.UniqueRectangle: "If r2c1, r2c2, r9c1 and r9c2 held only 4 and 6, the two digits could be swapped, and the puzzle would have two answers. " +
			"To avoid that, r2c2 must be 5 or 9. So r2c2 cannot be 4 or 6.",
	} {
		var sentences []string
		for _, step := range explain(t, logic.KnownPuzzle(t, technique)).Steps {
			sentences = append(sentences, step.Sentence)
		}
		assert.Contains(t, sentences, want)
	}
}

func TestEveryTechniqueHasALesson(t *testing.T) {
	for _, technique := range append(logic.Techniques(), logic.Trial) {
		assert.NotEmpty(t, technique.Lesson(), technique)
	}
}
