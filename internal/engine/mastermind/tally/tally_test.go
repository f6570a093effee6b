package tally

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
)

func randomCodes(shape mastermind.Shape, n int, seed int64) []Code {
	r := chance.FromInt(seed).Rand()
	codes := make([]Code, n)
	for i := range codes {
		codes[i] = Pack(shape.RandomCode(r))
	}
	return codes
}

func everyShape(yield func(mastermind.Shape) bool) {
	for pegs := mastermind.MinPegs; pegs <= mastermind.MaxPegs; pegs++ {
		for _, colors := range []int{2, 3, 8, 9, 12} {
			if !yield(mastermind.Shape{Pegs: pegs, Colors: colors}) {
				return
			}
		}
	}
}

func TestRepliesAgreeWithTheRules(t *testing.T) {
	for shape := range everyShape {
		space, codes := NewSpace(shape), randomCodes(shape, 40, 1)
		for _, a := range codes {
			require.Equal(t, a, space.FromID(a.ID()))
			for _, b := range codes {
				require.Equal(t, space.Number(mastermind.Judge(space.Unpack(a), space.Unpack(b))), space.Reply(a, b))
			}
		}
	}
}

func TestRepliesAreNumberedWithoutGaps(t *testing.T) {
	for shape := range everyShape {
		space, next := NewSpace(shape), 0
		for exact := range shape.Pegs + 1 {
			for partial := range shape.Pegs + 1 {
				if f := (mastermind.Feedback{Exact: exact, Partial: partial}); shape.CheckFeedback(f) == nil {
					require.Equal(t, next, space.Number(f))
					next++
				}
			}
		}
		require.Equal(t, next-1, space.Win)
	}
}

func TestAllListsEachCodeOnceInOrder(t *testing.T) {
	for _, shape := range []mastermind.Shape{{Pegs: 3, Colors: 12}, {Pegs: 8, Colors: 2}, mastermind.BullsAndCows.Shape} {
		space := NewSpace(shape)
		all := space.All()
		require.True(t, slices.IsSortedFunc(all, Compare))
		require.Len(t, slices.Compact(all), shape.Size())
		for _, code := range all {
			require.NoError(t, shape.Check(space.Unpack(code)))
		}
	}
}

func TestEveryPathCountsAndWeighsAsOneGuessAtATime(t *testing.T) {
	knots := []Knot{{0, 3}, {1, 2}, {5, 1}, {300, 7}}
	check := func(t *testing.T, p path, shape mastermind.Shape, secrets []Code) {
		t.Helper()
		space := NewSpace(shape)
		guesses := space.Guesses(randomCodes(shape, Lanes+5, 2))
		counter := NewCounter(space)
		counter.path = p
		counter.Load(secrets)
		for block := range guesses.Blocks() {
			var want, got Weights
			counter.Count(guesses, block)
			least := counter.Weigh(knots, &got)
			for lane := range Lanes {
				sizes, counted := space.Sizes(secrets, guesses.At(block, lane)), Sizes{}
				sizes[space.Win] = 0
				for reply := range space.Win {
					counted[reply] = counter.Size(lane, reply)
					want[lane] += uint32(Weight(knots, sizes[reply]))
				}
				require.Equal(t, sizes, counted, "%v, %d secrets", shape, len(secrets))
			}
			require.Equal(t, want, got)
			require.EqualValues(t, slices.Min(want[:]), least)
		}
	}
	for _, p := range []path{"avx512", "avx2", plain} {
		t.Run(string(p), func(t *testing.T) {
			if !slices.Contains(paths(), p) {
				t.Skipf("this CPU lacks %s", p)
			}
			for shape := range everyShape {
				for _, n := range []int{1, chunk, 2*chunk + 1} {
					check(t, p, shape, randomCodes(shape, n, 3))
				}
			}
			// One part takes them all, which fills both the 8-bit and the 16-bit counts.
			shape := mastermind.Hard.Shape
			check(t, p, shape, slices.Repeat(randomCodes(shape, 1, 4), MaxSecrets))
		})
	}
}

func BenchmarkCount(b *testing.B) {
	space := NewSpace(mastermind.Hard.Shape)
	guesses, secrets := space.Guesses(space.All()), randomCodes(space.Shape, 100, 1)
	for _, p := range paths() {
		b.Run(string(p), func(b *testing.B) {
			counter := NewCounter(space)
			counter.path = p
			counter.Load(secrets)
			for b.Loop() {
				for block := range guesses.Blocks() {
					counter.Count(guesses, block)
				}
			}
			b.ReportMetric(float64(b.N*len(secrets)*len(guesses.Codes))/b.Elapsed().Seconds()/1e9, "Gscores/s")
		})
	}
}
