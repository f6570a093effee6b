package players

import (
	"context"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/deletion"
	"github.com/parlor/parlor/internal/store"
)

// Revocations is the players service's store of revoked backends, for the command line.
type Revocations struct{ db store.DB }

// OpenRevocations opens the service's database, which a server may be using.
func OpenRevocations(ctx context.Context, location store.Location) (Revocations, error) {
	db, err := openStore(ctx, location)
	return Revocations{db}, err
}

// Close releases the database.
func (r Revocations) Close() error { return r.db.Close() }

// List returns, for each backend that has one, the time up to which its tokens are void.
func (r Revocations) List(ctx context.Context) (map[string]time.Time, error) {
	revoked := map[string]time.Time{}
	err := r.db.Query(ctx, func(row store.Row) error {
		var (
			realm string
			upTo  int64
		)
		err := row.Scan(&realm, &upTo)
		revoked[realm] = time.UnixMicro(upTo)
		return err
	}, `SELECT realm, revoke_time FROM restrictions WHERE player = '' AND revoke_time IS NOT NULL`)
	return revoked, err
}

// Add ends a backend's tokens that were made up to a time, on every service. It never undoes a later revocation.
func (r Revocations) Add(ctx context.Context, realm string, upTo time.Time) error {
	return r.db.Write(ctx, func(tx store.Querier) error {
		number, err := nextNumber(ctx, tx, time.Now())
		if err != nil {
			return err
		}
		entry, err := deletion.RealmEntry(ctx, tx, realm)
		if err != nil || entry.GetRevokeTime() != nil && !upTo.After(entry.GetRevokeTime().AsTime()) {
			return err
		}
		entry.Number, entry.RevokeTime = number, timestamppb.New(upTo)
		return deletion.KeepRestriction(ctx, tx, entry)
	})
}

// importRevocations stores those that are files in the keys folder, for the services that have another copy of it.
func (s *Service) importRevocations(ctx context.Context) error {
	files, err := s.config.Keys.Revocations()
	if err != nil || len(files) == 0 {
		return err
	}
	stored, err := Revocations{s.db}.List(ctx)
	for realm, upTo := range files {
		if err == nil && upTo.After(stored[realm]) {
			err = Revocations{s.db}.Add(ctx, realm, upTo)
		}
	}
	return err
}
