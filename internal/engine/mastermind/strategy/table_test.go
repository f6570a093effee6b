package strategy

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

func TestTablesHaveEveryLargeEarlyPositionUnderAnyRelabeling(t *testing.T) {
	r := chance.FromInt(1).Rand()
	for name, settings := range mastermind.Presets {
		space, table := tally.NewSpace(settings.Shape), EmbeddedTable(settings.Shape)
		require.NotNil(t, table, name)
		depth, searched := 2, 0
		if name == "hard" {
			depth = 1
		}
		for range 200 {
			at, secret := Start(space), settings.RandomCode(r)
			var rows []mastermind.Row
			for range depth {
				guess := settings.RandomCode(r)
				rows = append(rows, mastermind.Row{Guess: guess, Feedback: mastermind.Judge(secret, guess)})
				at = at.After(space, tally.Pack(guess), space.Reply(tally.Pack(secret), tally.Pack(guess)))
				value, ok := table.Value(rows)
				require.Equal(t, len(at.Secrets) >= tabledFrom(space), ok, "%s after %v", name, rows)
				if !ok {
					continue
				}
				require.Equal(t, name != "hard", value.Proved())
				if value.Proved() && len(at.Secrets) < 2*tabledFrom(space) && searched < 10 {
					searched++
					s := NewSearcher(t.Context(), space)
					s.prepare(Exhaustive)
					require.Equal(t, value.Ceiling, s.try(at, value.Guess, unlimited), "%s after %v", name, rows)
					require.Equal(t, value.Ceiling, s.solve(at, keyOf(at.Secrets), unlimited).cost)
				}
			}
		}
	}
}

func TestLookingUpAnOpeningAgreesWithSearchingIt(t *testing.T) {
	space := tally.NewSpace(mastermind.Classic.Shape)
	for _, opening := range []mastermind.Code{{3, 3, 3, 3}, {5, 5, 0, 5}, {2, 4, 2, 4}, {4, 1, 5, 1}, {5, 3, 2, 0}} {
		s, guess := NewSearcher(t.Context(), space), tally.Pack(opening)
		best, played := s.Appraise(Start(space), nil, guess)
		assert.Equal(t, []int{5625, 5625}, []int{best.Floor, best.Ceiling})
		s.prepare(Exhaustive)
		cost := s.try(Start(space), guess, unlimited)
		assert.Equal(t, Value{Floor: cost, Ceiling: cost, Guess: guess}, played)
	}
}

func TestSmallTablesAreWhatTheSearchWrites(t *testing.T) {
	for _, settings := range []mastermind.Settings{mastermind.Easy, mastermind.Classic} {
		var written strings.Builder
		require.NoError(t, WriteTable(t.Context(), &written, tally.NewSpace(settings.Shape), 2, Exhaustive))
		embedded, err := tableFiles.ReadFile("tables/" + settings.String() + ".txt")
		require.NoError(t, err)
		assert.Equal(t, written.String(), string(embedded))
	}
}

func TestDamagedTablesAreRefused(t *testing.T) {
	for _, text := range []string{"7 7", "7 x 0123", "7 7 0129", "7 7 0123 0011", "7 7 0123 001:1,0"} {
		_, err := ParseTable(withDuplicates(4, 6), text)
		assert.Error(t, err, text)
	}
}
