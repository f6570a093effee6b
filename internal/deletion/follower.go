// Package deletion carries the deletion of players to every service. The players service keeps a
// numbered log of them, and each process follows it, so one that was down catches up by itself.
package deletion

import (
	"context"
	"log/slog"
	"time"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/auth"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	pollEvery   = 2 * time.Second
	pollTimeout = 10 * time.Second
	// quietFailures in a row are usual while processes start, and get no warning.
	quietFailures = 4
)

// Log returns some of the deletions after a number, in order; none means that there are no more.
type Log func(ctx context.Context, after int64) ([]*playersv1.Deletion, error)

// Remote is the log of the players service. The connection must have a service's credential.
func Remote(players grpc.ClientConnInterface) Log {
	client := playersv1.NewPlayersServiceClient(players)
	return func(ctx context.Context, after int64) ([]*playersv1.Deletion, error) {
		ctx, cancel := context.WithTimeout(ctx, pollTimeout)
		defer cancel()
		reply, err := client.ListDeletions(ctx, &playersv1.ListDeletionsRequest{AfterNumber: after})
		return reply.GetDeletions(), err
	}
}

// Follower ends the tokens of the players in a log. It is for one goroutine.
type Follower struct {
	Log      Log
	Verifier *auth.Verifier
	Logger   *slog.Logger

	last int64
}

// Run keeps up with the log until ctx ends.
func (f *Follower) Run(ctx context.Context) {
	repeat(ctx, f.Logger, "follow the deletion of players", f.CatchUp, nil)
}

// CatchUp reads the log to its end.
func (f *Follower) CatchUp(ctx context.Context) error {
	for {
		deletions, err := f.Log(ctx, f.last)
		if err != nil || len(deletions) == 0 {
			return err
		}
		for _, deleted := range deletions {
			f.Verifier.Forget(deleted.GetPlayerId(), deleted.GetDeleteTime().AsTime())
			f.last = deleted.GetNumber()
		}
	}
}

// repeat does a task every little while, and whenever it is woken. It warns once for each outage.
func repeat(ctx context.Context, logger *slog.Logger, what string, task func(context.Context) error, wake <-chan struct{}) {
	ticks := time.NewTicker(pollEvery)
	defer ticks.Stop()
	for failures := 0; ; {
		if err := task(ctx); err == nil {
			failures = 0
		} else if failures++; failures == quietFailures+1 && ctx.Err() == nil {
			logger.Warn("cannot "+what+"; still trying", "error", err)
		}
		select {
		case <-ticks.C:
		case <-wake:
		case <-ctx.Done():
			return
		}
	}
}
