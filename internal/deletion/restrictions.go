package deletion

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// The log of restrictions holds only the newest for each realm and player. They are not in the log of
// deletions, because an older replica would erase whomever an entry there names.

const restrictionColumns = `number, realm, player, revoke_time, banned, locked_name, settings`

// StoredRestrictions is the log in a database's restrictions table: the original, or a game service's copy.
func StoredRestrictions(db store.Querier) Log[*playersv1.Restriction] {
	return func(ctx context.Context, after int64) ([]*playersv1.Restriction, error) {
		return store.All(ctx, db, scanRestriction,
			`SELECT `+restrictionColumns+` FROM restrictions WHERE number > $1 ORDER BY number LIMIT $2`, after, pageSize)
	}
}

// RealmEntry returns the entry for a realm as a whole, which is empty if the table has none.
func RealmEntry(ctx context.Context, db store.Querier, realm string) (*playersv1.Restriction, error) {
	entry, err := scanRestriction(db.QueryRow(ctx, `SELECT `+restrictionColumns+` FROM restrictions WHERE realm = $1 AND player = ''`, realm))
	if errors.Is(err, sql.ErrNoRows) {
		return &playersv1.Restriction{Realm: realm}, nil
	}
	return entry, err
}

func scanRestriction(row store.Row) (*playersv1.Restriction, error) {
	var (
		revoked  sql.NullInt64
		settings []byte
	)
	r := &playersv1.Restriction{}
	err := row.Scan(&r.Number, &r.Realm, &r.PlayerId, &revoked, &r.Banned, &r.LockedName, &settings)
	if revoked.Valid {
		r.RevokeTime = timestamppb.New(time.UnixMicro(revoked.Int64))
	}
	// Damaged settings read as none, since an error here would hold up every later ban and revocation.
	if read := (&playersv1.StoredRealm{}); len(settings) > 0 && proto.Unmarshal(settings, read) == nil {
		r.Settings = read
	}
	return r, err
}

// KeepRestriction puts a restriction in a restrictions table, in place of an earlier one for its subject.
func KeepRestriction(ctx context.Context, tx store.Querier, r *playersv1.Restriction) error {
	revoked := sql.NullInt64{Int64: r.GetRevokeTime().AsTime().UnixMicro(), Valid: r.GetRevokeTime() != nil}
	settings, err := proto.Marshal(r.GetSettings())
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO restrictions (`+restrictionColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (realm, player) DO UPDATE SET number = excluded.number, revoke_time = excluded.revoke_time,
			banned = excluded.banned, locked_name = excluded.locked_name, settings = excluded.settings
		WHERE restrictions.number < excluded.number`,
		r.GetNumber(), r.GetRealm(), r.GetPlayerId(), revoked, r.GetBanned(), r.LockedName, settings)
	return err
}
