package strategy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

func withDuplicates(pegs, colors int) *tally.Space {
	return tally.NewSpace(mastermind.Shape{Pegs: pegs, Colors: colors})
}

func noDuplicates(pegs, colors int) *tally.Space {
	return tally.NewSpace(mastermind.Shape{Pegs: pegs, Colors: colors, NoDuplicates: true})
}

// playByTheRules plays every game with the rules' own feedback, and nothing of Tree.Play.
func playByTheRules(t *testing.T, space *tally.Space, tree *Tree) (totals Totals) {
	t.Helper()
	var play func(tree *Tree, secrets []mastermind.Code, row int)
	play = func(tree *Tree, secrets []mastermind.Code, row int) {
		guess := secrets[0]
		if tree != nil {
			guess = space.Unpack(tree.Guess)
			require.NoError(t, space.Check(guess))
		}
		parts := map[mastermind.Feedback][]mastermind.Code{}
		for _, secret := range secrets {
			f := mastermind.Judge(secret, guess)
			parts[f] = append(parts[f], secret)
		}
		for f, part := range parts {
			switch {
			case f.Exact == space.Pegs:
				totals = Totals{totals.Games + 1, totals.Guesses + row, max(totals.Worst, row)}
			case tree == nil:
				play(nil, part, row+1)
			default:
				play(tree.Next[space.Number(f)], part, row+1)
			}
		}
	}
	var secrets []mastermind.Code
	for _, code := range space.All() {
		secrets = append(secrets, space.Unpack(code))
	}
	play(tree, secrets, 1)
	require.Equal(t, totals, tree.Play(space, space.All()))
	return totals
}

func TestRulesReachThePublishedTotals(t *testing.T) {
	for _, c := range []struct {
		space        *tally.Space
		rule         Rule
		total, worst int
	}{
		{withDuplicates(3, 8), Knuth, 2451, 6},
		{withDuplicates(3, 8), MostParts, 2407, 6},
		{withDuplicates(4, 6), Knuth, 5801, 5},
		{withDuplicates(4, 6), MostParts, 5668, 6},
		{withDuplicates(4, 8), Knuth, 21230, 6},
		{withDuplicates(4, 8), MostParts, 20896, 7},
		{withDuplicates(5, 8), Knuth, 183966, 7},
		{withDuplicates(5, 8), MostParts, 181834, 8},
	} {
		if testing.Short() && c.space.Pegs == 5 {
			continue
		}
		tree, err := Greedy(t.Context(), c.space, c.rule, 3)
		require.NoError(t, err)
		assert.Equal(t, Totals{c.space.Size(), c.total, c.worst}, playByTheRules(t, c.space, tree))
	}
}

var optimalTotals = []struct {
	space *tally.Space
	total int
}{
	{withDuplicates(3, 8), 2359},
	{withDuplicates(4, 6), 5625},
	{withDuplicates(4, 7), 11228},
	{withDuplicates(4, 8), 20471},
	{noDuplicates(3, 8), 1449},
	{noDuplicates(4, 6), 1446},
	{noDuplicates(4, 8), 7817},
	{noDuplicates(4, 10), 26274},
}

func TestEmbeddedBooksReachThePublishedTotals(t *testing.T) {
	for _, c := range optimalTotals {
		book := Embedded(c.space.Shape)
		assert.True(t, book.Optimal)
		assert.Equal(t, c.total, playByTheRules(t, c.space, book.Tree).Guesses, c.space.String())
	}
	hard := Embedded(mastermind.Hard.Shape)
	assert.False(t, hard.Optimal)
	assert.Equal(t, Totals{32768, 178455, 7}, playByTheRules(t, withDuplicates(5, 8), hard.Tree))
	assert.Nil(t, Embedded(mastermind.Shape{Pegs: 2, Colors: 2}))
}

func carryOn() error { return nil }

func TestTheSearchProvesThePublishedTotals(t *testing.T) {
	for _, c := range optimalTotals {
		if c.space.Size() > 2500 || testing.Short() && c.space.Size() > 600 {
			continue
		}
		builder := NewBuilder(c.space)
		require.NoError(t, builder.Widen(t.Context(), 1, 2, carryOn))
		require.NoError(t, builder.Widen(t.Context(), Exhaustive, 2, carryOn))
		assert.True(t, builder.Book().Optimal)
		assert.Equal(t, c.total, playByTheRules(t, c.space, builder.Book().Tree).Guesses, c.space.String())
	}
}

func TestABuildResumesFromAnyStep(t *testing.T) {
	space, stop := withDuplicates(3, 8), errors.New("stop")
	saved, starts := Checkpoint{Shape: "3x8"}, 0
	for err := stop; err != nil; starts++ {
		require.Less(t, starts, 200, "the build makes no progress")
		builder := NewBuilder(space)
		require.NoError(t, builder.Resume(saved))
		stopAtOnce := func() error { return stop }
		if err = builder.Widen(t.Context(), 1, 1, stopAtOnce); err == nil {
			err = builder.Widen(t.Context(), Exhaustive, 1, stopAtOnce)
		}
		text, failed := json.Marshal(builder.Checkpoint())
		require.NoError(t, failed)
		require.NoError(t, json.Unmarshal(text, &saved))
		if book := builder.Book(); err == nil || book != nil && book.Optimal {
			require.True(t, book.Optimal)
			require.Equal(t, 2359, book.Totals().Guesses)
		}
	}
	assert.Greater(t, starts, 20)
	assert.ErrorContains(t, NewBuilder(withDuplicates(3, 7)).Resume(saved), "is for 3x8, not 3x7")
}

func TestACancelledSearchProvesNothing(t *testing.T) {
	space := withDuplicates(4, 7)
	builder := NewBuilder(space)
	require.NoError(t, builder.Widen(t.Context(), 1, 1, carryOn))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, builder.Widen(ctx, Exhaustive, 2, carryOn), context.Canceled)
	assert.False(t, builder.Book().Optimal)
	_, err := Greedy(ctx, space, Knuth, 2)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestABookIsFollowedUnderAnyRelabeling(t *testing.T) {
	space, r := withDuplicates(4, 6), chance.FromInt(1).Rand()
	book := Embedded(space.Shape)
	for range 2 {
		colors, opening := r.Perm(6), make(mastermind.Code, 4)
		for peg, from := range r.Perm(4) {
			opening[peg] = colors[space.Color(book.Tree.Guess, from)]
		}
		var cost func(at Position, rows []mastermind.Row, guess tally.Code) int
		cost = func(at Position, rows []mastermind.Row, guess tally.Code) int {
			total := len(at.Secrets)
			for _, next := range at.branches(space, guess) {
				if n := len(next.Secrets); n <= leafSize {
					total += n * (n + 1) / 2
					continue
				}
				feedback := mastermind.Judge(space.Unpack(next.Secrets[0]), space.Unpack(guess))
				longer := append(rows[:len(rows):len(rows)], mastermind.Row{Guess: space.Unpack(guess), Feedback: feedback})
				following, ok := book.Next(longer)
				require.True(t, ok, fmt.Sprint(longer))
				total += cost(next, longer, following)
			}
			return total
		}
		assert.Equal(t, 5625, cost(Start(space), nil, tally.Pack(opening)))
	}
	_, ok := book.Next([]mastermind.Row{{Guess: mastermind.Code{0, 1, 2, 3}}})
	assert.False(t, ok)
}

func TestDamagedBooksAreRefused(t *testing.T) {
	space := withDuplicates(3, 8)
	text := Embedded(space.Shape).String()
	for damaged, message := range map[string]string{
		"great" + text:     "a book begins with",
		text[:len(text)-4]: "ends early",
		text + "012":       "1 guesses too many",
		"optimal\n019":     "color 9 is out of range",
	} {
		_, err := ParseBook(space, damaged)
		assert.ErrorContains(t, err, message)
	}
}
