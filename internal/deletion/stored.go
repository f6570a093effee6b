package deletion

import (
	"context"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const pageSize = 500

// StoredLog is the log in a database's deletions table: the original, or a game service's copy.
func StoredLog(db store.Querier) Log[*playersv1.Deletion] {
	return func(ctx context.Context, after int64) ([]*playersv1.Deletion, error) {
		return store.All(ctx, db, scan, `
			SELECT number, realm, player, delete_time FROM deletions WHERE number > $1 ORDER BY number LIMIT $2`, after, pageSize)
	}
}

func scan(row store.Row) (*playersv1.Deletion, error) {
	var micros int64
	deleted := &playersv1.Deletion{}
	err := row.Scan(&deleted.Number, &deleted.Realm, &deleted.PlayerId, &micros)
	deleted.DeleteTime = timestamppb.New(time.UnixMicro(micros))
	return deleted, err
}
