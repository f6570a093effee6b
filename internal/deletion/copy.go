package deletion

import (
	"context"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// settleAfter is when a player is erased a second time. By then every replica refuses their tokens,
// and any call that got in just before has ended.
const settleAfter = 2 * time.Minute

// Eraser removes a player from the games that they entered up to a time. It must be safe to repeat.
type Eraser func(ctx context.Context, realm, player string, upTo time.Time) error

// Copy is a game service's own copy of the logs. With it, tokens stay ended across a restart while the
// players service is away, and an erasure that was cut short is finished.
type Copy struct {
	follower Follower
	db       store.DB
	erase    Eraser
	now      func() time.Time
	news     periodic.Alarm
}

// OpenCopy ends the tokens of the deletions that db has, and returns a Copy that goes on where
// follower's log does. The database needs the deletions and restrictions tables of internal/match.
func OpenCopy(ctx context.Context, db store.DB, follower Follower, erase Eraser, now func() time.Time) (*Copy, error) {
	c := &Copy{follower: follower, db: db, erase: erase, now: now, news: periodic.NewAlarm()}
	c.follower.Log, c.follower.Restrictions = StoredLog(db), StoredRestrictions(db)
	err := c.follower.CatchUp(ctx)
	c.follower.Log = copier[*playersv1.Deletion]{db: db, table: "deletions", own: StoredLog(db), original: follower.Log, keep: c.keep, news: c.news}.read
	c.follower.Restrictions = copier[*playersv1.Restriction]{
		db: db, table: "restrictions", own: StoredRestrictions(db), original: follower.Restrictions, keep: KeepRestriction,
	}.read
	return c, err
}

// Run follows the log and erases its players until ctx ends. A long erasure holds up no token's end.
func (c *Copy) Run(ctx context.Context) {
	var following sync.WaitGroup
	following.Go(func() { c.follower.Run(ctx) })
	periodic.Run(ctx, c.follower.Logger, "erase deleted players", pollEvery, c.news, c.eraseDue)
	following.Wait()
}

// keep copies a deletion, as due for erasure at once.
func (c *Copy) keep(ctx context.Context, tx store.Querier, deleted *playersv1.Deletion) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO deletions (number, realm, player, delete_time, settled_at, due_at) VALUES ($1, $2, $3, $4, $5, 0)
		ON CONFLICT DO NOTHING`,
		deleted.GetNumber(), deleted.GetRealm(), deleted.GetPlayerId(), deleted.GetDeleteTime().AsTime().UnixMicro(), c.now().Add(settleAfter).UnixMicro())
	return err
}

// eraseDue goes on past a failure, so that one player's trouble keeps no other's data.
func (c *Copy) eraseDue(ctx context.Context) error {
	now := c.now()
	due, err := store.All(ctx, c.db, scan, `SELECT number, realm, player, delete_time FROM deletions WHERE due_at <= $1`, now.UnixMicro())
	for _, deleted := range due {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if failure := c.eraseOne(ctx, deleted, now); failure != nil {
			err = failure
		}
	}
	return err
}

func (c *Copy) eraseOne(ctx context.Context, deleted *playersv1.Deletion, began time.Time) error {
	upTo := deleted.GetDeleteTime().AsTime()
	if deleted.GetRealm() == auth.GuestRealm {
		upTo = upTo.AddDate(1000, 0, 0) // a guest never returns, so later games go too
	}
	if err := c.erase(ctx, deleted.GetRealm(), deleted.GetPlayerId(), upTo); err != nil {
		return err
	}
	_, err := c.db.Exec(ctx, `UPDATE deletions SET due_at = CASE WHEN settled_at > $2 THEN settled_at END WHERE number = $1`,
		deleted.GetNumber(), began.UnixMicro())
	return err
}
