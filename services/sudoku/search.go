package sudoku

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/pause"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/slots"
)

// searcher gives searches their core and their time.
type searcher struct{ pool *slots.Pool }

func outOfTime(limit time.Duration) error {
	return refusal.Timeout("TIME_LIMIT_REACHED", "the time limit of %v ran out", limit)
}

// run is the pool's Run, with a refusal for work that the limit cut short.
func (s searcher) run(ctx context.Context, priority slots.Priority, limit time.Duration, work func(context.Context) error) error {
	err := s.pool.Run(ctx, priority, limit, work)
	if ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) {
		return outOfTime(limit)
	}
	return err
}

// forGame runs a deal or a hint. Below diabolical those take less time than storing the game, so
// they do not queue, and games go on while analysis has every core.
func (s searcher) forGame(ctx context.Context, difficulty logic.Difficulty, work func(context.Context) error) error {
	if difficulty < logic.Diabolical {
		return work(ctx)
	}
	return s.run(ctx, slots.Move, slots.GameTime, work)
}

// spread calls work for the items from 0 to count, a chunk at a time, until ctx ends. It uses the
// caller's core, and idle ones for as long as nobody else needs them.
func (s searcher) spread(ctx context.Context, count, chunk int, work func(from, to int)) {
	var taken atomic.Int64
	takeChunks := func(core context.Context) {
		for core.Err() == nil && pause.Point(ctx) == nil {
			from := int(taken.Add(int64(chunk))) - chunk
			if from >= count {
				return
			}
			work(from, min(from+chunk, count))
		}
	}
	var helpers sync.WaitGroup
	for range (count - 1) / chunk {
		loan, giveBack, ok := s.pool.Borrow()
		if !ok {
			break
		}
		helpers.Go(func() {
			defer giveBack()
			takeChunks(loan)
		})
	}
	takeChunks(ctx)
	helpers.Wait()
}
