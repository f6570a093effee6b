package breaker

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// Grade sets one guess beside the engine's. It goes by the rows alone, not by hints.
type Grade struct {
	// CodesBefore and CodesAfter count the codes that fit without this row and with it. They are
	// Estimated if the deadline cut either count short.
	CodesBefore int
	CodesAfter  int
	Estimated   bool
	// Possible says that the guess could still have been the secret.
	Possible bool
	// Best is the engine's guess, and Exact says that it is proved optimal.
	Best  mastermind.Code
	Exact bool
	// Loss is what the guess gave away.
	Loss Loss
}

// Review grades each row. The rows share the time up to the context's deadline.
func Review(ctx context.Context, shape mastermind.Shape, rows []mastermind.Row, effort Effort) ([]Grade, error) {
	// From the last row up: the late positions are quickly proved, and leave their time to the others.
	after, err := deduce(ctx, shape, rows)
	if err != nil {
		return nil, err
	}
	grades := make([]Grade, len(rows))
	codesAfter, estimatedAfter := after.count, after.estimated
	for i := len(rows) - 1; i >= 0; i-- {
		before, err := deduce(ctx, shape, rows[:i])
		if err != nil {
			return nil, err
		}
		turn, cancel := share(ctx, i+1)
		loss, exact := before.grade(turn, rows[:i], tally.Pack(rows[i].Guess), effort)
		cancel()
		if err := cancelled(ctx); err != nil {
			return nil, err
		}
		grades[i] = Grade{
			CodesBefore: before.count,
			CodesAfter:  codesAfter,
			Estimated:   before.estimated || estimatedAfter,
			Possible:    mastermind.Fits(rows[i].Guess, rows[:i]),
			Best:        loss.Best,
			Exact:       exact,
			Loss:        loss,
		}
		codesAfter, estimatedAfter = before.count, before.estimated
	}
	return grades, nil
}

// share returns a context for one of n searches that are still to be made before ctx's deadline. It
// keeps one more share back for the counts between them.
func share(ctx context.Context, n int) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(deadline)/time.Duration(n+1))
	}
	return context.WithCancel(ctx)
}
