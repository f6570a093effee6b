package analysis

import (
	"context"
	"time"
)

// shortestTurn keeps the cost of starting a search small beside the search.
const shortestTurn = 2 * time.Millisecond

// task searches until ctx is done, and reports whether it has finished.
type task func(ctx context.Context) bool

// shareTime gives each task an equal part of the time left, and the unfinished ones what the others
// did not use, so that one hard search cannot starve the easy ones behind it. Little is lost by
// interrupting a search, because the solver's table keeps what it has proved.
func shareTime(ctx context.Context, tasks []task) {
	deadline, limited := ctx.Deadline()
	for len(tasks) > 0 {
		var unfinished []task
		for i, run := range tasks {
			if ctx.Err() != nil {
				return
			}
			if !limited {
				run(ctx)
			} else if !run.within(ctx, time.Until(deadline)/time.Duration(len(tasks)-i)) {
				unfinished = append(unfinished, run)
			}
		}
		tasks = unfinished
	}
}

func (t task) within(ctx context.Context, turn time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, max(turn, shortestTurn))
	defer cancel()
	return t(ctx)
}
