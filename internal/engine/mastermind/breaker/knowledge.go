package breaker

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/strategy"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
	"github.com/parlor/parlor/internal/pause"
	"github.com/parlor/parlor/internal/refusal"
)

// maxListed is the size of the largest shape whose codes are all listed for every question: 5 x 8.
const maxListed = 1 << 15

// knowledge is the codes that fit some rows: as a position on a listed shape, and otherwise as a census.
type knowledge struct {
	space     *tally.Space
	count     int
	estimated bool
	position  strategy.Position
	census    *census
}

// deduce checks the rows, and finds the codes that fit them. There is at least one.
func deduce(ctx context.Context, shape mastermind.Shape, rows []mastermind.Row) (*knowledge, error) {
	if err := shape.Validate(); err != nil {
		return nil, err
	}
	if len(rows) > mastermind.MaxGuesses {
		return nil, refusal.Invalid("TOO_MANY_ROWS", "a board has at most %d rows, not %d", mastermind.MaxGuesses, len(rows))
	}
	// A contradiction before a malformed row is the earlier fault, so it is looked for first.
	sound, malformed := soundRows(shape, rows)
	from := fromList
	if shape.Size() > maxListed {
		from = fromCensus
	}
	k, err := from(ctx, tally.NewSpace(shape), sound)
	switch {
	case err != nil:
		return nil, err
	case malformed != nil:
		return nil, malformed
	}
	return k, nil
}

// soundRows returns the rows before the first malformed one, and what is wrong with that.
func soundRows(shape mastermind.Shape, rows []mastermind.Row) ([]mastermind.Row, error) {
	for i, row := range rows {
		err := shape.Check(row.Guess)
		if err == nil {
			err = shape.CheckFeedback(row.Feedback)
		}
		if err != nil {
			return rows[:i], refusal.Invalid(refusal.Reason(err), "row %d: %v", i+1, err)
		}
	}
	return rows, nil
}

// contradiction blames the last of the rows.
func contradiction(rows []mastermind.Row) error {
	row := rows[len(rows)-1]
	if len(rows) == 1 {
		return refusal.Invalid("CONTRADICTORY_FEEDBACK", "row 1: no code gives %d exact and %d partial for %v",
			row.Exact, row.Partial, row.Guess)
	}
	return refusal.Invalid("CONTRADICTORY_FEEDBACK",
		"row %d: no code that fits the earlier rows gives %d exact and %d partial for %v",
		len(rows), row.Exact, row.Partial, row.Guess)
}

// starts keeps the first position of each listed shape that was asked about: 5 MB for all.
var starts sync.Map // mastermind.Shape to strategy.Position

func fromList(_ context.Context, space *tally.Space, rows []mastermind.Row) (*knowledge, error) {
	start, ok := starts.Load(space.Shape)
	if !ok {
		start, _ = starts.LoadOrStore(space.Shape, strategy.Start(space))
	}
	at := start.(strategy.Position)
	for i, row := range rows {
		at = at.After(space, tally.Pack(row.Guess), space.Number(row.Feedback))
		if len(at.Secrets) == 0 {
			return nil, contradiction(rows[:i+1])
		}
	}
	return &knowledge{space: space, count: len(at.Secrets), position: at}, nil
}

func fromCensus(ctx context.Context, space *tally.Space, rows []mastermind.Row) (*knowledge, error) {
	c := newCensus(space, rows)
	c.take(ctx, math.MaxInt)
	if c.found() > 0 {
		return &knowledge{space: space, count: c.estimate(), estimated: !c.complete(), census: c}, nil
	}
	// Some code fits the first `fitting` rows, and none the first `failing`.
	fitting, failing := 0, len(rows)
	for c.found() > 0 || c.complete() {
		if failing-fitting == 1 {
			return nil, contradiction(rows[:failing])
		}
		middle := (fitting + failing) / 2
		c = newCensus(space, rows[:middle])
		if c.take(ctx, 1); c.found() > 0 {
			fitting = middle
		} else {
			failing = middle
		}
	}
	if err := cancelled(ctx); err != nil {
		return nil, err
	}
	return nil, refusal.Timeout("TIME_LIMIT_REACHED", "no code that fits the rows was found within the time limit")
}

// known is how many codes nth can give.
func (k *knowledge) known() int {
	if k.census != nil {
		return k.census.found()
	}
	return k.count
}

// nth returns one of the codes, in some fixed order.
func (k *knowledge) nth(n int) tally.Code {
	if k.census != nil {
		return k.census.nth(n)
	}
	return k.position.Secrets[n]
}

// sample returns the codes in order, or of a larger census so many, spread evenly. Once the context
// has ended it settles for fewer, but at least one.
func (k *knowledge) sample(ctx context.Context, size int) []tally.Code {
	if k.census == nil {
		return k.position.Secrets
	}
	known, r := k.known(), chance.FromInt(0).Rand()
	size = min(size, known)
	codes := make([]tally.Code, 0, size)
	for i := 0; i < size && (i < tally.MaxReplies || pause.Point(ctx) == nil); i++ {
		first, end := int64(i)*int64(known)/int64(size), int64(i+1)*int64(known)/int64(size)
		codes = append(codes, k.nth(int(first+r.Int64N(end-first))))
	}
	slices.SortFunc(codes, tally.Compare)
	return codes
}
