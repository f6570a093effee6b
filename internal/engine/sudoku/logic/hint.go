package logic

import (
	"context"
	"fmt"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/pause"
)

// Advice is a hint: a wrong entry if there is one, and otherwise the way to the next digit.
type Advice struct {
	// Mistake is the first entry that differs from the answer, or nil.
	Mistake *Candidate
	// Steps are the easiest next step, and then those that the easiest path's next digit depends on.
	// A grid has no pencil marks, so a hint that only removed some would be given again and again.
	Steps []Step
	// Sentence points out the mistake, or is the last step's.
	Sentence string
	// Lesson is the idea behind the hardest of the steps, if there are any.
	Lesson string
}

// Hint advises a player whose grid is not yet the answer. It fails only if ctx ends first.
func Hint(ctx context.Context, grid, answer sudoku.Grid) (Advice, error) {
	for cell, digit := range grid {
		if digit != 0 && digit != answer[cell] {
			return Advice{Mistake: &Candidate{cell, digit}, Sentence: mistakeSentence(&grid, &answer, cell)}, nil
		}
	}
	s := newNarrator(&grid)
	defer s.release()
	start := s.board
	var path []deduction
	for s.empty == start.empty && !s.empty.none() {
		if err := pause.Point(ctx); err != nil {
			return Advice{}, err
		}
		if !s.step(ladder) {
			s.giveAway(&answer)
		}
		path = append(path, s.found)
	}
	return adviceOf(s.prune(&start, path)), nil
}

func adviceOf(path []deduction) (advice Advice) {
	var hardest Rating
	for i := range path {
		step := path[i].describe()
		advice.Steps, advice.Sentence = append(advice.Steps, step), step.Sentence
		if step.Rating > hardest {
			hardest, advice.Lesson = step.Rating, step.Technique.Lesson()
		}
	}
	return advice
}

// mistakeSentence blames a clash only on a digit that is right.
func mistakeSentence(grid, answer *sudoku.Grid, cell int) string {
	wrong := fmt.Sprintf("The %d in %s is wrong", grid[cell], cellName(cell))
	for _, kind := range [...]int{row, column, box} {
		h := housesOf[cell][kind]
		for peer := range houseCells[h].each {
			if grid[peer] == grid[cell] && grid[peer] == answer[peer] {
				return fmt.Sprintf("%s: %s already has its %d, in %s.", wrong, h, grid[cell], cellName(peer))
			}
		}
	}
	return wrong + ": the puzzle cannot be finished with it."
}

// giveAway fills the cell with the fewest candidates from the answer.
func (s *solver) giveAway(answer *sudoku.Grid) {
	best := s.empty.first()
	for cell := range s.empty.each {
		if s.candidates[cell].count() < s.candidates[best].count() {
			best = cell
		}
	}
	d := deduction{technique: Trial, pattern: only(best), placement: put(best, int(answer[best]-1))}
	s.offer(&d, func() string {
		return fmt.Sprintf("none of the techniques makes progress here. Trying %s in %s, each to the end, shows that only one leads to the answer",
			s.candidates[best].list("and"), cellName(best))
	})
	s.apply(&s.found)
}

// Justification is what it takes to deduce one entry.
type Justification struct {
	// Technique and Rating are those of the hardest step on the way; Trial if the techniques do not
	// reach the cell.
	Technique Technique
	Rating    Rating
	// Skipped counts the other cells that the easiest path fills first.
	Skipped int
}

// Justify says how a player could have deduced the answer's digit for a cell. The grid's wrong
// entries, and whatever the cell holds, are ignored. It fails only if ctx ends first.
func Justify(ctx context.Context, grid, answer sudoku.Grid, cell int) (Justification, error) {
	for i, digit := range grid {
		if i == cell || digit != answer[i] {
			grid[i] = 0
		}
	}
	s := newSolver(&grid, MaxRating)
	defer s.release()
	open := s.empty.count()
	for s.empty.has(cell) {
		if err := pause.Point(ctx); err != nil {
			return Justification{}, err
		}
		if !s.takeSingleAt(cell, int(answer[cell]-1)) && !s.step(ladder) {
			return Justification{Technique: Trial, Rating: s.result.Rating}, nil
		}
	}
	return Justification{s.result.Hardest, s.result.Rating, open - s.empty.count() - 1}, nil
}

// takeSingleAt places the digit if it is a single of any kind, however easy other steps are.
func (s *solver) takeSingleAt(cell, digit int) bool {
	s.found.technique = 0
	s.offerLastCell(cell)
	s.offerHiddenSingle(cell, digit)
	s.offerNakedSingle(cell)
	if s.hasFound() {
		s.apply(&s.found)
	}
	return s.hasFound()
}
