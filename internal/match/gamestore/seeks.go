package gamestore

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/store"
)

// Pool is the seekers who want the same game, in the order of their coming.
type Pool struct {
	Seeks []match.Seek
	// lastTicket is the highest of their tickets, or 0.
	lastTicket int64
}

// Pool returns the seeks with this digest.
func (s Store) Pool(ctx context.Context, digest []byte) (Pool, error) {
	return s.pool(ctx, "$1", digest)
}

// PoolOf returns the pool in which a game waits, with that game's own seek.
func (s Store) PoolOf(ctx context.Context, id string) (Pool, error) {
	return s.pool(ctx, "(SELECT pool FROM seeks WHERE number = $1)", numberOf(id))
}

func (s Store) pool(ctx context.Context, digest string, arg any) (pool Pool, err error) {
	pool.Seeks, err = store.All(ctx, s.DB, func(row store.Row) (seek match.Seek, err error) {
		var since, limit, gone int64
		err = row.Scan(&pool.lastTicket, &seek.GameID, &seek.Player, &seek.Rating, &seek.Doubt, &since, &limit, &gone)
		seek.Since, seek.Limit, seek.Gone = time.UnixMicro(since), time.Duration(limit)*time.Microsecond, time.UnixMicro(gone)
		return seek, err
	}, "SELECT ticket, id, player, rating, doubt, since, wait_limit, gone_at FROM seeks WHERE pool = "+digest+" ORDER BY ticket", arg)
	return pool, err
}

// AddSeek puts a seek at the end of a pool. Two seekers who have read the same pool take the same
// ticket, so the second loses the race, reads again and finds the first.
func (c *Change) AddSeek(pool Pool, seek match.Seek, now time.Time) {
	c.guard(`INSERT INTO seeks (number, id, pool, ticket, player, rating, doubt, since, wait_limit, gone_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`,
		numberOf(seek.GameID), seek.GameID, seek.Pool, pool.lastTicket+1, seek.Player, seek.Rating, seek.Doubt,
		seek.Since.UnixMicro(), seek.Limit.Microseconds(), now.Add(seek.Limit).UnixMicro())
}

// DropSeek takes a game out of its pool, if it is in one.
func (c *Change) DropSeek(id string) { c.add("DELETE FROM seeks WHERE number = $1", numberOf(id)) }

// RenewSeek makes a game's seeker present for a time from now, or if that is 0 for their own wait limit.
func (s Store) RenewSeek(ctx context.Context, id string, now time.Time, lasting time.Duration) error {
	_, err := s.DB.Exec(ctx, "UPDATE seeks SET gone_at = $2 + coalesce(nullif(CAST($3 AS BIGINT), 0), wait_limit) WHERE number = $1",
		numberOf(id), now.UnixMicro(), lasting.Microseconds())
	return err
}

// DropSeeksOf removes what is left of a player's seeks up to a time.
func (s Store) DropSeeksOf(ctx context.Context, player string, upTo time.Time) error {
	_, err := s.DB.Exec(ctx, "DELETE FROM seeks WHERE player = $1 AND since <= $2", player, upTo.UnixMicro())
	return err
}
