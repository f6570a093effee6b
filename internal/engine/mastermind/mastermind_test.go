package mastermind

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/refusal"
)

func ExampleJudge() {
	fmt.Println(Judge(Code{0, 0, 1, 1}, Code{0, 2, 3, 4}).Pattern(4))
	fmt.Println(Judge(Code{1, 2, 3, 4}, Code{1, 1, 2, 2}).Pattern(4))
	fmt.Println(Judge(Code{1, 2, 3, 4}, Code{1, 1, 1, 1}).Pattern(4))
	// Output:
	// X---
	// XO--
	// X---
}

// judgeByHand crosses off pegs as a person at the table does.
func judgeByHand(secret, guess Code) (f Feedback) {
	var unmatched, unused Code
	for peg := range secret {
		if secret[peg] == guess[peg] {
			f.Exact++
		} else {
			unmatched, unused = append(unmatched, secret[peg]), append(unused, guess[peg])
		}
	}
	for _, color := range unused {
		if i := slices.Index(unmatched, color); i >= 0 {
			unmatched = slices.Delete(unmatched, i, i+1)
			f.Partial++
		}
	}
	return f
}

func TestJudgeAgreesWithCrossingOffPegs(t *testing.T) {
	r := chance.FromInt(1).Rand()
	for range 20_000 {
		shape := Shape{Pegs: MinPegs + r.IntN(MaxPegs-1), Colors: MinColors + r.IntN(MaxColors-1)}
		secret, guess := shape.RandomCode(r), shape.RandomCode(r)
		require.Equal(t, judgeByHand(secret, guess), Judge(secret, guess))
		require.Equal(t, Judge(guess, secret), Judge(secret, guess))
	}
}

func TestExactlyThePossibleFeedbacksOccur(t *testing.T) {
	for pegs, outcomes := range map[int]int{3: 9, 4: 14, 5: 20} {
		shape, r := Shape{Pegs: pegs, Colors: pegs}, chance.FromInt(2).Rand()
		seen := map[Feedback]bool{}
		for range 50_000 {
			seen[Judge(shape.RandomCode(r), shape.RandomCode(r))] = true
		}
		assert.Len(t, seen, outcomes)
		for exact := -1; exact <= pegs+1; exact++ {
			for partial := -1; partial <= pegs+1; partial++ {
				f := Feedback{exact, partial}
				assert.Equal(t, seen[f], shape.CheckFeedback(f) == nil, "%v with %d pegs", f, pegs)
			}
		}
	}
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	for settings, reason := range map[Settings]string{
		{Shape{1, 6, false}, 10}:  "PEGS_OUT_OF_RANGE",
		{Shape{9, 6, false}, 10}:  "PEGS_OUT_OF_RANGE",
		{Shape{4, 1, false}, 10}:  "COLORS_OUT_OF_RANGE",
		{Shape{4, 13, false}, 10}: "COLORS_OUT_OF_RANGE",
		{Shape{5, 4, true}, 10}:   "TOO_FEW_COLORS",
		{Shape{4, 6, false}, 0}:   "MAX_GUESSES_OUT_OF_RANGE",
		{Shape{4, 6, false}, 31}:  "MAX_GUESSES_OUT_OF_RANGE",
		{Shape{2, 2, true}, 1}:    "",
		{Shape{8, 12, false}, 30}: "",
	} {
		assert.Equal(t, reason, refusal.Reason(settings.Validate()), "%+v", settings)
	}
}

func TestBadCodesAreRefusedByName(t *testing.T) {
	shape := Shape{Pegs: 4, Colors: 11, NoDuplicates: true}
	for text, reason := range map[string]string{
		"":      "WRONG_CODE_LENGTH",
		"01234": "WRONG_CODE_LENGTH",
		"012b":  "COLOR_OUT_OF_RANGE",
		"01é2":  "COLOR_OUT_OF_RANGE",
		"0120":  "DUPLICATE_COLOR",
		"A901":  "",
	} {
		_, err := shape.ParseCode(text)
		assert.Equal(t, reason, refusal.Reason(err), text)
	}
	assert.Equal(t, "COLOR_OUT_OF_RANGE", refusal.Reason(shape.Check(Code{0, 1, 2, -1})))
}

func TestRandomCodesAreEvenlySpread(t *testing.T) {
	for _, shape := range []Shape{{3, 3, false}, {3, 4, true}} {
		r, drawn := chance.FromInt(3).Rand(), map[string]int{}
		for range 1000 * shape.Size() {
			drawn[shape.RandomCode(r).String()]++
		}
		assert.Len(t, drawn, shape.Size())
		for code, n := range drawn {
			assert.InDelta(t, 1000, n, 130, code)
		}
	}
}

func TestAHintCostsMoreThanAGuessAndAllHintsCostEverything(t *testing.T) {
	for pegs := MinPegs; pegs <= MaxPegs; pegs++ {
		shape := Shape{Pegs: pegs, Colors: 8}
		for guesses := 1; guesses <= MaxGuesses; guesses++ {
			for hints := range pegs {
				require.Less(t, shape.Score(guesses+1, hints), shape.Score(guesses, hints))
				require.Less(t, shape.Score(guesses, hints+1), shape.Score(guesses+1, hints))
			}
			require.Zero(t, shape.Score(guesses, pegs))
		}
	}
	assert.Equal(t, 675, Medium.Score(5, 1))
}

func TestHintsRevealEachPegOnce(t *testing.T) {
	secret := Code{5, 0, 5}
	for had, want := range secret {
		peg, color, err := Hint(secret, had)
		require.NoError(t, err)
		assert.Equal(t, []int{had, want}, []int{peg, color})
	}
	_, _, err := Hint(secret, 3)
	assert.Equal(t, "NO_HINT", refusal.Reason(err))
}
