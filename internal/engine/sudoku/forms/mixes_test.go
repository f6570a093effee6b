package forms_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/sudoku/forms"
)

// writers each write a puzzle in one form, some with its solution.
var writers = []func(puzzle, solution, blank string) string{
	func(p, _, blank string) string { return join(p, blank, "") },
	func(p, s, blank string) string { return "17," + join(p, blank, "") + "," + s + ",2.6" },
	func(p, s, _ string) string { return p + "\n" + s },
	func(p, _, blank string) string { return join(p, blank, " ") },
	func(p, _, _ string) string { return join(p, "", ";") },
	func(p, s, _ string) string { return `3,"` + nested(p) + `",` + s },
	func(p, s, blank string) string { return layOut(p, "<cells>", blank, "", " ") + "\t" + s },
	func(p, _, blank string) string { return "https://example.com/?p=" + join(p, blank, "") + "&d=3" },
	func(p, _, blank string) string { return layOut(p, "<cells>", blank, "", "\n") },
	func(p, _, blank string) string { return "Grid 07\n" + layOut(p, "| <cells> |", blank, " ", "\n") },
	func(p, s, _ string) string { return "[Puzzle]\n" + block(p) + "[Solution]\n" + block(s) },
	func(p, _, _ string) string { return layOut(p, "<cells>", "", ",", "\n") },
	func(p, _, _ string) string { return ",1,2,3,4,5,6,7,8,9\n" + layOut(p, "<n>,<cells>", "", ",", "\n") },
	func(p, _, blank string) string {
		return "  1 2 3 4 5 6 7 8 9\n" + layOut(p, "<a> <cells>", blank, " ", "\n")
	},
	func(p, _, _ string) string { return "grid = [" + layOut(p, "[<cells>]", "None", ", ", ",\n  ") + "]" },
	func(p, _, _ string) string { return "[" + layOut(p, "[<cells>]", "0", " ", "\n ") + "]" },
}

// randomPuzzle renames the digits of answer, and empties about two cells in three.
func randomPuzzle(random *rand.Rand) (puzzle, solution string) {
	names := random.Perm(9)
	solution = strings.Map(func(digit rune) rune { return '1' + rune(names[digit-'1']) }, answer)
	cells := []byte(solution)
	for _, cell := range random.Perm(len(cells))[:45+random.IntN(12)] {
		cells[cell] = '.'
	}
	// An empty first or last row of a sheet, with another row doubled, is a sound grid with a margin.
	cells[4], cells[76] = solution[4], solution[76]
	return string(cells), solution
}

// damage spoils, loses or doubles one digit, or loses or doubles one line.
func damage(text string, random *rand.Rand) string {
	at := random.IntN(len(text))
	for text[at] < '1' || text[at] > '9' {
		at = random.IntN(len(text))
	}
	lines := strings.Split(strings.TrimSpace(text), "\n")
	line, kind := random.IntN(len(lines)), random.IntN(5)
	switch {
	case kind == 0 && len(lines) >= 9:
		return strings.Join(slices.Delete(lines, line, line+1), "\n")
	case kind == 1 && len(lines) >= 9:
		return strings.Join(slices.Insert(lines, line, lines[line]), "\n")
	case kind == 2 && !strings.Contains(text, ",,") && !strings.Contains(text, ";"): // in a sheet, that would leave a blank
		return text[:at] + text[at+1:]
	case kind == 3:
		return text[:at+1] + text[at:]
	default:
		return text[:at] + string("?qZ$"[random.IntN(4)]) + text[at+1:]
	}
}

func TestEachPuzzleOfAMixedFileIsRightOrReportedWithItsLine(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 20))
		type entry struct {
			puzzle, text string
			from, to     int
			damaged      bool
		}
		var entries []entry
		file := "# mixed\n" + dots + "\n\n"
		for range 6 {
			puzzle, solution := randomPuzzle(random)
			e := entry{puzzle: puzzle, from: strings.Count(file, "\n") + 1, damaged: random.IntN(4) == 0}
			if e.text = writers[random.IntN(len(writers))](puzzle, solution, string(".0_-*x"[random.IntN(6)])); e.damaged {
				e.text = damage(e.text, random)
			}
			file += strings.TrimSuffix(e.text, "\n") + "\n\n"
			e.to = strings.Count(file, "\n")
			entries = append(entries, e)
		}

		results := slices.Collect(forms.Read(strings.NewReader(file)))
		for _, e := range entries {
			grids, faults := []string{}, []string{}
			for _, p := range results {
				if p.Line >= e.from && p.Line <= e.to && p.Err != nil {
					faults = append(faults, p.Err.Error())
				} else if p.Line >= e.from && p.Line <= e.to {
					grids = append(grids, p.Grid.String())
				}
			}
			about := fmt.Sprintf("seed %d, line %d: %q gave %q", seed, e.from, e.text, faults)
			if len(grids) > 0 || !e.damaged || len(faults) == 0 {
				require.Equal(t, []string{e.puzzle}, grids, about)
			}
			if !e.damaged {
				require.Empty(t, faults, about)
			}
		}
	}
}
