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
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/periodic"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	pollEvery   = 2 * time.Second
	pollTimeout = 10 * time.Second
)

// A Log returns some of its entries after a number, in order; none means that there are no more.
type Log[Entry numbered] func(ctx context.Context, after int64) ([]Entry, error)

type numbered interface{ GetNumber() int64 }

// Remote returns the players service's two logs. The connection must have a service's credential.
func Remote(conn grpc.ClientConnInterface) (deletions Log[*playersv1.Deletion], restrictions Log[*playersv1.Restriction]) {
	players := playersv1.NewPlayersServiceClient(conn)
	deletions = func(ctx context.Context, after int64) ([]*playersv1.Deletion, error) {
		ctx, cancel := context.WithTimeout(ctx, pollTimeout)
		defer cancel()
		reply, err := players.ListDeletions(ctx, &playersv1.ListDeletionsRequest{AfterNumber: after})
		return reply.GetDeletions(), err
	}
	restrictions = func(ctx context.Context, after int64) ([]*playersv1.Restriction, error) {
		ctx, cancel := context.WithTimeout(ctx, pollTimeout)
		defer cancel()
		reply, err := players.ListRestrictions(ctx, &playersv1.ListRestrictionsRequest{AfterNumber: after})
		if status.Code(err) == codes.Unimplemented {
			return nil, nil // players has yet to be upgraded
		}
		return reply.GetRestrictions(), err
	}
	return deletions, restrictions
}

// Follower tells a verifier of all that is in the two logs. It is for one goroutine.
type Follower struct {
	// Log and Restrictions are nil where there is no players service.
	Log          Log[*playersv1.Deletion]
	Restrictions Log[*playersv1.Restriction]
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
	forget := func(deleted *playersv1.Deletion) {
		f.Verifier.Forget(deleted.GetPlayerId(), deleted.GetDeleteTime().AsTime())
	}
	return errors.Join(f.Log.readOn(ctx, &f.last, forget), f.Restrictions.readOn(ctx, &f.lastRestriction, f.Verifier.Restrict))
}

// readOn applies each entry after the number in last, and moves that on.
func (log Log[Entry]) readOn(ctx context.Context, last *int64, apply func(Entry)) error {
	for log != nil {
		entries, err := log(ctx, *last)
		if err != nil || len(entries) == 0 {
			return err
		}
		for _, entry := range entries {
			apply(entry)
			*last = entry.GetNumber()
		}
	}
	return nil
}
