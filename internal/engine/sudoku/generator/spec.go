package generator

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/refusal"
)

// Spec says what a puzzle must be like. A zero field asks for nothing, and the others all hold.
type Spec struct {
	Difficulty           logic.Difficulty
	MinRating, MaxRating logic.Rating
	// Technique must occur on the puzzle's easiest path. If nothing else bounds the rating, no step
	// is harder than that technique can be.
	Technique logic.Technique
	Symmetry  Symmetry
}

// Validate refuses a Spec that contradicts itself. One that passes may still be too rare to find.
func (s Spec) Validate() error {
	_, err := s.goal()
	return err
}

// goal is a Spec with its ratings worked out.
type goal struct {
	low, high logic.Rating
	technique logic.Technique
	symmetry  Symmetry
}

func (s Spec) goal() (goal, error) {
	if err := s.checkFields(); err != nil {
		return goal{}, err
	}
	g := goal{
		low: cmp.Or(s.MinRating, logic.MinRating), high: cmp.Or(s.MaxRating, logic.MaxRating),
		technique: s.Technique, symmetry: s.Symmetry,
	}
	if g.low > g.high {
		return goal{}, impossible("the lowest rating, %v, is above the highest, %v", g.low, g.high)
	}
	if s.Difficulty != 0 {
		low, high := s.Difficulty.Band()
		if !g.overlaps(low, high) {
			return goal{}, impossible("%v puzzles are rated %v to %v, not %v to %v", s.Difficulty, low, high, g.low, g.high)
		}
		g.low, g.high = max(g.low, low), min(g.high, high)
	}
	if s.Technique != 0 {
		low, high := s.Technique.Band()
		if low > g.high {
			return goal{}, impossible("a puzzle that needs %v is rated at least %v, not %v to %v", s.Technique, low, g.low, g.high)
		}
		if s.Difficulty == 0 && s.MinRating == 0 && s.MaxRating == 0 {
			g.high = high
		}
		g.low = max(g.low, low)
	}
	if !slices.ContainsFunc(logic.Techniques(), func(t logic.Technique) bool { return g.overlaps(t.Band()) }) {
		return goal{}, impossible("no technique is rated %v to %v, so no puzzle is", g.low, g.high)
	}
	return g, nil
}

func (s Spec) checkFields() error {
	for _, rating := range []logic.Rating{s.MinRating, s.MaxRating} {
		if rating != 0 && (rating < logic.MinRating || rating > logic.MaxRating) {
			return impossible("ratings go from %v to %v, not to %v", logic.MinRating, logic.MaxRating, rating)
		}
	}
	switch {
	case s.Difficulty > logic.Diabolical:
		return impossible("there is no difficulty %d", s.Difficulty)
	case s.Technique != 0 && !slices.Contains(logic.Techniques(), s.Technique):
		return impossible("no puzzle can be made to need that technique")
	case !slices.Contains(Symmetries(), s.Symmetry):
		return impossible("there is no symmetry %d", s.Symmetry)
	}
	return nil
}

func impossible(format string, args ...any) error {
	return refusal.Invalid("IMPOSSIBLE_PUZZLE", format, args...)
}

func (g goal) overlaps(low, high logic.Rating) bool { return low <= g.high && high >= g.low }

func (g goal) metBy(r logic.Result) bool {
	return !r.AtLeast && g.overlaps(r.Rating, r.Rating) && (g.technique == 0 || r.Used.Has(g.technique))
}

// String completes the words "a puzzle".
func (g goal) String() string {
	words := fmt.Sprintf("rated %v to %v", g.low, g.high)
	if g.low == g.high {
		words = fmt.Sprintf("rated %v", g.low)
	}
	if g.symmetry != NoSymmetry {
		words += fmt.Sprintf(" with %v symmetry", g.symmetry)
	}
	if g.technique != 0 {
		words += fmt.Sprintf(" that needs %v", g.technique)
	}
	return words
}
