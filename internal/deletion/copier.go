package deletion

import (
	"context"

	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/store"
)

// A copier fills a game service's table with one of the players service's logs.
//
// It always goes on from the end of the table, never from what a process remembers having read. After
// a failover the table may lack its newest entries, and the erasures that followed from them. Going on
// from memory would leave that gap for good.
type copier[Entry numbered] struct {
	db    store.DB
	table string
	// own reads the table, and original the players service if there is one.
	own, original Log[Entry]
	keep          func(ctx context.Context, tx store.Querier, entry Entry) error
	// news, which may be nil, is rung after each write.
	news periodic.Alarm
}

// read returns some of the entries after a number. It asks the original only for what no replica has copied yet.
func (c copier[Entry]) read(ctx context.Context, after int64) ([]Entry, error) {
	for {
		if entries, err := c.own(ctx, after); err != nil || len(entries) > 0 || c.original == nil {
			return entries, err
		}
		if found, err := c.copyMore(ctx); err != nil || !found {
			return nil, err
		}
	}
}

func (c copier[Entry]) copyMore(ctx context.Context) (found bool, err error) {
	end, err := c.end(ctx, c.db)
	if err != nil {
		return false, err
	}
	entries, err := c.original(ctx, end)
	if err != nil || len(entries) == 0 {
		return false, err
	}
	defer c.news.Ring()
	return true, c.db.Write(ctx, func(tx store.Querier) error {
		if now, err := c.end(ctx, tx); err != nil || now < end {
			return err // a failover fell in between, so the next round starts further back
		}
		for _, entry := range entries {
			if err := c.keep(ctx, tx, entry); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c copier[Entry]) end(ctx context.Context, db store.Querier) (int64, error) {
	return store.Column[int64](db.QueryRow(ctx, `SELECT coalesce(max(number), 0) FROM `+c.table))
}
