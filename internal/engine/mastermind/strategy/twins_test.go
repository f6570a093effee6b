package strategy

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// The twins here know nothing of symmetry, bounds, vectors or shortcuts.

var twinSpaces = []*tally.Space{
	withDuplicates(2, 9), withDuplicates(3, 5), withDuplicates(4, 4), withDuplicates(5, 3), withDuplicates(7, 2),
	noDuplicates(3, 7), noDuplicates(4, 6), noDuplicates(5, 5),
}

// randomPosition plays random guesses until few enough secrets are left.
func randomPosition(space *tally.Space, atMost int, r *rand.Rand) Position {
	at, secret := Start(space), tally.Pack(space.RandomCode(r))
	for len(at.Secrets) > atMost {
		guess := tally.Pack(space.RandomCode(r))
		at = at.After(space, guess, space.Reply(secret, guess))
	}
	return at
}

func plainPick(space *tally.Space, secrets []tally.Code, rule Rule) (best tally.Code) {
	least := math.MaxInt
	for _, guess := range space.All() {
		sizes := space.Sizes(secrets, guess)
		measure := slices.Max(sizes[:])
		if rule == MostParts {
			measure = -len(slices.DeleteFunc(sizes[:], func(n int) bool { return n == 0 }))
		}
		measure *= 2
		if !slices.Contains(secrets, guess) {
			measure++
		}
		if measure < least {
			best, least = guess, measure
		}
	}
	return best
}

func TestPickAgreesWithTryingEveryCode(t *testing.T) {
	r := chance.FromInt(1).Rand()
	for _, space := range append([]*tally.Space{withDuplicates(4, 6), withDuplicates(3, 11)}, twinSpaces...) {
		searcher := NewSearcher(t.Context(), space)
		for range 15 {
			at := randomPosition(space, 1+r.IntN(space.Size()/2), r)
			for _, rule := range []Rule{Knuth, MostParts} {
				want := plainPick(space, at.Secrets, rule)
				require.Equal(t, want, searcher.Pick(at, rule), space.String())
				// The path for more secrets than a counter takes.
				start := choice{flaw: len(at.Secrets)}
				require.Equal(t, want, searcher.improvePlainly(start, at.Secrets, slices.Concat(at.Secrets, space.All()), rule).guess)
			}
		}
	}
}

type plainSolver struct {
	space *tally.Space
	codes []tally.Code
	costs map[string]int
}

func (p plainSolver) cost(secrets []tally.Code) int {
	if len(secrets) <= 1 {
		return len(secrets)
	}
	var ids []byte
	for _, secret := range secrets {
		ids = binary.BigEndian.AppendUint32(ids, secret.ID())
	}
	key := string(ids)
	if _, ok := p.costs[key]; !ok {
		least := math.MaxInt
		for _, guess := range p.codes {
			least = min(least, p.costAfter(secrets, guess))
		}
		p.costs[key] = least
	}
	return p.costs[key]
}

func (p plainSolver) costAfter(secrets []tally.Code, guess tally.Code) int {
	total := len(secrets)
	for _, part := range p.space.Parts(secrets, guess)[:p.space.Win] {
		if len(part) == len(secrets) {
			return math.MaxInt
		}
		total += p.cost(part)
	}
	return total
}

func TestSearchAgreesWithTryingEveryStrategy(t *testing.T) {
	r, rounds := chance.FromInt(2).Rand(), 10
	if testing.Short() {
		rounds = 1
	}
	for _, space := range twinSpaces {
		plain, searcher := plainSolver{space, space.All(), map[string]int{}}, NewSearcher(t.Context(), space)
		for range rounds {
			at := randomPosition(space, 22, r)
			guess, proved, ok := searcher.Search(at, Exhaustive)
			require.True(t, proved && ok)
			want := plain.cost(at.Secrets)
			require.Equal(t, want, plain.costAfter(at.Secrets, guess), space.String())
			require.Equal(t, want, searcher.solve(at, keyOf(at.Secrets), unlimited).cost)
		}
	}
}

func TestWholeSmallGamesAgreeWithTryingEveryStrategy(t *testing.T) {
	for _, space := range []*tally.Space{
		noDuplicates(2, 2), withDuplicates(2, 2), withDuplicates(2, 5), withDuplicates(3, 3), withDuplicates(5, 2),
		noDuplicates(3, 3), noDuplicates(4, 4), noDuplicates(2, 6),
	} {
		book, err := Best(t.Context(), space, 2)
		require.NoError(t, err)
		require.True(t, book.Optimal)
		want := plainSolver{space, space.All(), map[string]int{}}.cost(space.All())
		require.Equal(t, want, playByTheRules(t, space, book.Tree).Guesses, space.String())
	}
}

func TestSymmetryKeepsEveryWayToSplitTheSecrets(t *testing.T) {
	r := chance.FromInt(3).Rand()
	for _, space := range twinSpaces {
		for range 20 {
			at := randomPosition(space, 1+r.IntN(space.Size()), r)
			first := func(guesses []tally.Code) map[tally.Sizes]tally.Code {
				found := map[tally.Sizes]tally.Code{}
				for _, guess := range slices.Backward(guesses) {
					found[space.Sizes(at.Secrets, guess)] = guess
				}
				return found
			}
			colors := at.palette(space)
			require.Equal(t, first(space.All()), first(at.symmetry.lowestOf(space, colors, colors.guesses(space))))
		}
	}
	require.Len(t, NewBuilder(withDuplicates(5, 8)).openings, 7)
}
