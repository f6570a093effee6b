package system

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/store"
)

// AfreshKeys, in Settings.StartAfresh, lets the databases forget the keys with which they were served.
const AfreshKeys = "keys"

var errWrongKeys = errors.New("give --keys the folder that its other replicas have, or restore that from a backup. " +
	"To end every token, and with them every guest, start once with --start-afresh " + AfreshKeys)

// admitKeys refuses a database that has been served with other keys than this process has, since the
// replicas would refuse each other's tokens. For players, it makes or mends the keys.
func (p *Process) admitKeys(ctx context.Context, name string, db store.DB) error {
	recorded, err := p.recordKeys(ctx, db)
	switch {
	case err != nil:
		return err
	case name == playersAPI.Name:
		if err := p.ensureKeys(ctx, db, recorded); err != nil {
			return err
		}
		_, err = p.recordKeys(ctx, db)
	case !recorded:
		p.runInBackground(func(ctx context.Context) { p.awaitKeys(ctx, db) })
	}
	return err
}

func (p *Process) ensureKeys(ctx context.Context, db store.DB, hasKeys bool) error {
	keys := p.settings.KeyFolder()
	if !hasKeys && !slices.Contains(p.settings.StartAfresh, AfreshKeys) {
		// The first release recorded no keys. Its guests show that it had some, and have no other way in.
		hasGuests, err := store.Column[bool](db.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM players WHERE realm = $1)", auth.GuestRealm))
		if err != nil {
			return err
		} else if hasGuests {
			return fmt.Errorf("the keys are missing from %s, but the database has guests: %w", keys, errWrongKeys)
		}
	}
	if err := keys.Ensure(); err != nil {
		return fmt.Errorf("make the keys: %w", err)
	}
	numbers, _ := keys.Numbers()
	if signing, err := keys.Signing(); err == nil && slices.ContainsFunc(numbers, func(n int) bool { return n > signing }) {
		p.log.Warn("an older key signs, because the private half of the newest is missing", "keys", keys, "signing", signing)
	}
	return nil
}

// awaitKeys is for a game service that starts before players has made the first key.
func (p *Process) awaitKeys(ctx context.Context, db store.DB) {
	for periodic.Sleep(ctx, time.Second) {
		if recorded, err := p.recordKeys(ctx, db); errors.Is(err, errWrongKeys) {
			p.fail(err)
			return
		} else if recorded {
			return
		}
	}
}

// recordKeys adds the process's keys to those that a database knows, if they belong together. It reports
// whether there were any.
func (p *Process) recordKeys(ctx context.Context, db store.DB) (bool, error) {
	keys := p.settings.KeyFolder()
	held, err := keys.Lineage()
	if err != nil {
		return false, err
	}
	err = db.Write(ctx, func(tx store.Querier) error {
		err := compareKeys(ctx, tx, keys, held)
		if errors.Is(err, errWrongKeys) && slices.Contains(p.settings.StartAfresh, AfreshKeys) {
			p.log.Warn("the keys start afresh, so all earlier tokens are void", "keys", keys)
			_, err = tx.Exec(ctx, "DELETE FROM known_keys")
		}
		if err != nil {
			return err
		}
		for _, key := range held {
			_, err := tx.Exec(ctx, "INSERT INTO known_keys (number, public_key) VALUES ($1, $2) ON CONFLICT DO NOTHING", key.Number, key.Bytes)
			if err != nil {
				return err
			}
		}
		// Of two strangers that start together on a new database, the one whose insert came second sees the other now.
		return compareKeys(ctx, tx, keys, held)
	})
	return err == nil && len(held) > 0, err
}

// compareKeys wants at least one key in common, and no number that stands for two keys. So a folder may
// be a rotation behind or ahead.
func compareKeys(ctx context.Context, tx store.Querier, keys auth.Keys, held []auth.PublicKey) error {
	known, err := store.All(ctx, tx, func(row store.Row) (key auth.PublicKey, err error) {
		err = row.Scan(&key.Number, &key.Bytes)
		return key, err
	}, "SELECT number, public_key FROM known_keys")
	if err != nil || len(known) == 0 {
		return err
	}
	if len(held) == 0 {
		return fmt.Errorf("the keys are missing from %s, but the database has been served with some: %w", keys, errWrongKeys)
	}
	var same, different bool
	for _, theirs := range known {
		for _, ours := range held {
			if ours.Number == theirs.Number {
				equal := bytes.Equal(ours.Bytes, theirs.Bytes)
				same, different = same || equal, different || !equal
			}
		}
	}
	if different || !same {
		return fmt.Errorf("the keys in %s are not those with which the database has been served: %w", keys, errWrongKeys)
	}
	return nil
}
