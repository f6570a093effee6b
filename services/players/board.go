package players

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// A board is a leaderboard as it is stored. Each entry has a sort key, smaller for better, and its
// rank is one more than the number of smaller keys.
//
// Counting those rows would take as long as the board is large. So board_counts keeps a tree: for
// each shift of 0, 8, 16, 24 and 32 bits, how many keys fall in each bucket, key >> shift. The
// keys below 0x03_05_07 are those in
//
//	shift 16: buckets 0x00       to 0x02
//	shift  8: buckets 0x03_00    to 0x03_04
//	shift  0: buckets 0x03_05_00 to 0x03_05_06
//
// A rank is thus a sum of at most 255 rows for each shift, and a new entry changes one row for each.
//
// Writers hold the board's row. One who needs several takes them in the order of kind and day.
type board struct {
	realm string
	kind  matchv1.GameKind
	day   string
}

// allTime is the day of an all-time board.
const allTime = ""

// A day's sort key is minus the score, and below it the seconds taken.
const (
	secondsBits = 20
	// unsolvedSeconds is the time of every unsolved puzzle, so that giving up sooner gains nothing.
	unsolvedSeconds = 1<<secondsBits - 1
)

// tally is what an entry shows: one day's result, or the sum of all.
type tally struct {
	score, solved, moves, hints int32
}

func dailyKey(result tally, elapsed time.Duration) int64 {
	seconds := int64(unsolvedSeconds)
	if result.solved > 0 {
		seconds = min(int64(elapsed/time.Second), unsolvedSeconds-1)
	}
	return -int64(result.score)<<secondsBits + seconds
}

func allTimeKey(sum tally) int64 { return -int64(sum.score) }

// addToBoards puts a ranked result on its day's board, and adds it to the all-time one.
func addToBoards(ctx context.Context, tx store.Querier, realm, player string, entry *playersv1.HistoryEntry) error {
	result := tally{score: entry.GetScore(), moves: entry.GetMoveCount(), hints: entry.GetHintCount()}
	if entry.GetVerdict() == matchv1.Verdict_VERDICT_WIN {
		result.solved = 1
	}
	sums, err := board{realm, entry.GetKind(), allTime}.lock(ctx, tx)
	if err != nil {
		return err
	}
	days, err := board{realm, entry.GetKind(), entry.GetDaily()}.lock(ctx, tx)
	if err != nil {
		return err
	}
	added, err := days.add(ctx, tx, player, dailyKey(result, entry.GetElapsed().AsDuration()), result)
	if err != nil || !added {
		return err
	}
	sum, err := sums.remove(ctx, tx, player)
	if err != nil {
		return err
	}
	sum = tally{sum.score + result.score, sum.solved + result.solved, sum.moves + result.moves, sum.hints + result.hints}
	_, err = sums.add(ctx, tx, player, allTimeKey(sum), sum)
	return err
}

// removeFromBoards takes a player off every board.
func removeFromBoards(ctx context.Context, tx store.Querier, player string) error {
	ids, err := store.All(ctx, tx, store.Column[int64], `
		SELECT b.id FROM board_entries e JOIN boards b ON b.id = e.board WHERE e.player = $1 ORDER BY b.kind, b.day`, player)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if _, err := boardID(id).remove(ctx, tx, player); err != nil {
			return err
		}
	}
	return nil
}

// boardID is the number of a board's row.
type boardID int64

// lock holds the board's row until tx ends, making it if need be.
func (b board) lock(ctx context.Context, tx store.Querier) (boardID, error) {
	return store.Column[boardID](tx.QueryRow(ctx, `
		INSERT INTO boards (realm, kind, day, size) VALUES ($1, $2, $3, 0)
		ON CONFLICT (realm, kind, day) DO UPDATE SET size = boards.size
		RETURNING id`, b.realm, int32(b.kind), b.day))
}

// find returns the board's id and size; both are 0 if nobody has been on it.
func (b board) find(ctx context.Context, db store.Querier) (id boardID, size int32, err error) {
	err = db.QueryRow(ctx, `SELECT id, size FROM boards WHERE realm = $1 AND kind = $2 AND day = $3`, b.realm, int32(b.kind), b.day).
		Scan(&id, &size)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return id, size, err
}

// add reports whether the player is new to the board. If not, nothing changes.
func (id boardID) add(ctx context.Context, tx store.Querier, player string, key int64, shown tally) (bool, error) {
	added, err := tx.Exec(ctx, `
		INSERT INTO board_entries (player, board, sort_key, score, solved, moves, hints) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT DO NOTHING`, player, id, key, shown.score, shown.solved, shown.moves, shown.hints)
	if err != nil || added == 0 {
		return false, err
	}
	return true, id.recount(ctx, tx, key, +1)
}

// remove returns the entry that it removes, or zeros if the player had none.
func (id boardID) remove(ctx context.Context, tx store.Querier, player string) (tally, error) {
	var (
		key   int64
		shown tally
	)
	err := tx.QueryRow(ctx, `DELETE FROM board_entries WHERE player = $1 AND board = $2 RETURNING sort_key, score, solved, moves, hints`, player, id).
		Scan(&key, &shown.score, &shown.solved, &shown.moves, &shown.hints)
	if errors.Is(err, sql.ErrNoRows) {
		return tally{}, nil
	}
	if err != nil {
		return tally{}, err
	}
	return shown, id.recount(ctx, tx, key, -1)
}

// recount notes that the entries with a key have changed in number. The size goes first, since
// that takes the board's lock.
func (id boardID) recount(ctx context.Context, tx store.Querier, key int64, change int) error {
	if _, err := tx.Exec(ctx, `UPDATE boards SET size = size + $2 WHERE id = $1`, id, change); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO board_counts (board, entries, shift, bucket)
		VALUES ($1, $2, 0, $3), ($1, $2, 8, $4), ($1, $2, 16, $5), ($1, $2, 24, $6), ($1, $2, 32, $7)
		ON CONFLICT (board, shift, bucket) DO UPDATE SET entries = board_counts.entries + excluded.entries`,
		id, change, key, key>>8, key>>16, key>>24, key>>32)
	return err
}
