package players

import (
	"context"

	"database/sql"
	"time"

	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// A reported result is first only rows of history, which commit in no particular order. This file then
// logs it: under one lock it numbers the rows and applies them to all that needs each result once and in
// order, which is ratings, statistics, the boards of weeks and months, and webhooks. The numbered rows are the feed.
//
// Since the log starts from history, it also takes in what an older release has stored, before an upgrade or during it.

// batchRows is how many rows one transaction logs. Deletions and moderation wait for it.
const batchRows = 64

// nextNumber takes the lock under which results, deletions and restrictions are logged, so that they commit
// in the order of their numbers and a reader skips none. Take it before any player's or board's lock.
//
// Numbers follow the clock where they can. Then, even if this database goes back to an earlier state, new
// numbers are beyond any that a reader has seen.
func nextNumber(ctx context.Context, tx store.Querier, now time.Time) (int64, error) {
	return store.Column[int64](tx.QueryRow(ctx, `
		UPDATE last_deletion SET number = CASE WHEN number < $1 THEN $1 ELSE number + 1 END RETURNING number`, now.UnixMicro()))
}

// writeInOrder runs change in a transaction that holds nextNumber's lock.
func (s *Service) writeInOrder(ctx context.Context, change func(tx store.Querier) error) error {
	return s.db.Write(ctx, func(tx store.Querier) error {
		if _, err := nextNumber(ctx, tx, s.now()); err != nil {
			return err
		}
		return change(tx)
	})
}

// logResults logs all that is waiting.
func (s *Service) logResults(ctx context.Context) error {
	for ctx.Err() == nil {
		waiting, err := store.Column[bool](s.db.QueryRow(ctx, `
			SELECT EXISTS (SELECT 1 FROM history WHERE number IS NULL) OR EXISTS (SELECT 1 FROM deletions WHERE NOT swept)`))
		if err != nil || !waiting {
			return err
		}
		if err := s.writeInOrder(ctx, func(tx store.Querier) error { return s.logBatch(ctx, tx) }); err != nil {
			return err
		}
		s.newDeliveries.Ring()
	}
	return ctx.Err()
}

// gameKey names a game among those of all kinds.
type gameKey struct {
	kind matchv1.GameKind
	id   string
}

type unloggedRow struct {
	game   gameKey
	player string
	stored []byte
}

func (s *Service) logBatch(ctx context.Context, tx store.Querier) error {
	// Deletions go first, or one would also sweep away what its user has played since starting afresh.
	if swept, err := s.sweepAfterOthers(ctx, tx); err != nil || swept > 0 {
		return err
	}
	rows, err := store.All(ctx, tx, func(row store.Row) (r unloggedRow, err error) {
		err = row.Scan(&r.game.kind, &r.game.id, &r.player, &r.stored)
		return r, err
	}, `SELECT kind, game_id, player, entry FROM history WHERE number IS NULL ORDER BY end_time, game_id, kind LIMIT $1`, batchRows)
	if err != nil {
		return err
	}
	games := runsOf(rows, func(row unloggedRow) gameKey { return row.game })
	if len(rows) == batchRows {
		games = games[:len(games)-1] // the limit may have cut off its second side
	}
	for _, game := range games {
		if err := s.logGame(ctx, tx, game); err != nil {
			return err
		}
	}
	return nil
}

// runsOf splits rows wherever their key changes.
func runsOf[Row any, Key comparable](rows []Row, key func(Row) Key) (runs [][]Row) {
	for i, row := range rows {
		if i == 0 || key(row) != key(rows[i-1]) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], row)
	}
	return runs
}

// logGame numbers the one or two rows of a game, and applies those that can be read.
func (s *Service) logGame(ctx context.Context, tx store.Querier, rows []unloggedRow) error {
	number, err := nextNumber(ctx, tx, s.now())
	if err != nil {
		return err
	}
	var sides []side
	for _, row := range rows {
		player, err := loadProfile(ctx, tx, row.player)
		if err != nil {
			return err
		}
		entry := s.readEntry(row.game.id, row.stored)
		verdict := sql.NullInt32{Int32: int32(entry.GetVerdict()), Valid: entry.GetCounted()}
		_, err = tx.Exec(ctx, `UPDATE history SET number = $4, realm = $5, verdict = $6 WHERE player = $1 AND kind = $2 AND game_id = $3`,
			row.player, int32(row.game.kind), row.game.id, number, player.realm, verdict)
		if err != nil {
			return err
		}
		if entry != nil {
			sides = append(sides, side{player: player, entry: entry})
		}
	}
	if len(sides) == 0 {
		return nil
	}
	return s.apply(ctx, tx, number, sides)
}

func (s *Service) apply(ctx context.Context, tx store.Querier, number int64, sides []side) error {
	for _, own := range sides {
		if !own.entry.GetRanked() {
			continue
		}
		first, err := s.finishPlay(ctx, tx, own.player, own.entry)
		if err == nil && first {
			err = addToSpans(ctx, tx, own.player, own.entry)
		}
		if err != nil {
			return err
		}
	}
	if entry := sides[0].entry; len(sides) == 2 && entry.GetRated() && entry.GetVerdict() != matchv1.Verdict_VERDICT_UNSPECIFIED {
		if err := rate(ctx, tx, [2]side(sides)); err != nil {
			return err
		}
	}
	return queueDeliveries(ctx, tx, sides[0].player.realm, number)
}
