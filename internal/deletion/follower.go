// Package deletion carries the deletion of players to every service. The players service keeps a
// numbered log of them, and each process follows it, so one that was down catches up by itself.
// Restrictions (revocations, bans and locked names) travel the same way, in a log of their own, and a
// realm's settings go with them.
package deletion

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/periodic"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	pollEvery   = 2 * time.Second
	pollTimeout = 10 * time.Second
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

// Follower tells a verifier of all that is in the two logs. It is for one goroutine.
type Follower struct {
	Log Log
	// Restrictions may be nil, where there is no players service.
	Restrictions RestrictionLog
	Verifier     *auth.Verifier
	Logger       *slog.Logger

	last, lastRestriction int64
}

// Run keeps up with the log until ctx ends.
func (f *Follower) Run(ctx context.Context) {
	periodic.Run(ctx, f.Logger, "follow deletions and restrictions", pollEvery, nil, f.CatchUp)
}

// CatchUp reads both logs to their ends.
func (f *Follower) CatchUp(ctx context.Context) error {
	return errors.Join(f.catchUpDeletions(ctx), f.catchUpRestrictions(ctx))
}

func (f *Follower) catchUpRestrictions(ctx context.Context) error {
	for f.Restrictions != nil {
		restrictions, err := f.Restrictions(ctx, f.lastRestriction)
		if err != nil || len(restrictions) == 0 {
			return err
		}
		for _, restriction := range restrictions {
			f.Verifier.Restrict(restriction)
			f.lastRestriction = restriction.GetNumber()
		}
	}
	return nil
}

func (f *Follower) catchUpDeletions(ctx context.Context) error {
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
