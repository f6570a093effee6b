package players

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// A leaderboard, or board for short, names the rows of one ranking. Each entry has a sort key, smaller for better, and its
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
type leaderboard struct {
	realm string
	kind  matchv1.GameKind
	// day is the date of a day's board, and the first date of a longer span.
	day string
	// span is empty for a day's board and for the all-time one.
	span string
	// hidden makes it the twin on which hidden players' entries wait. Nobody reads that as a leaderboard.
	hidden bool
}

// allTime is the day of an all-time board.
const allTime = ""

// The spans. A ladder is a board whose scores are ratings.
const (
	weekSpan   = "week"
	monthSpan  = "month"
	ladderSpan = "ladder"
)

// hiddenSuffix ends the stored realm of a hidden twin.
const hiddenSuffix = "/hidden"

// stored returns the realm and day of the board's row. A span is stored as the all-time board of a realm
// of its own, which no backend can be named, so that every row with a day is a day that streaks count.
func (b leaderboard) stored() (realm, day string) {
	realm, day = b.realm, b.day
	if b.span != "" {
		realm, day = realm+"/"+b.span+"/"+day, allTime
	}
	if b.hidden {
		realm += hiddenSuffix
	}
	return realm, day
}

// spanning returns the board of the week or the month that this day's board is in.
func (b leaderboard) spanning(span string) leaderboard {
	first, _ := time.Parse(time.DateOnly, b.day) // checked when it came in
	switch span {
	case weekSpan:
		first = first.AddDate(0, 0, -(int(first.Weekday())+6)%7)
	case monthSpan:
		first = first.AddDate(0, 0, 1-first.Day())
	}
	b.span, b.day = span, first.Format(time.DateOnly)
	return b
}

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

// leaderboardID is the number of a board's row.
type leaderboardID int64

// lock holds the board's row until tx ends, making it if need be.
func (b leaderboard) lock(ctx context.Context, tx store.Querier) (leaderboardID, error) {
	realm, day := b.stored()
	return store.Column[leaderboardID](tx.QueryRow(ctx, `
		INSERT INTO boards (realm, kind, day, size) VALUES ($1, $2, $3, 0)
		ON CONFLICT (realm, kind, day) DO UPDATE SET size = boards.size
		RETURNING id`, realm, int32(b.kind), day))
}

// find returns the board's id and size; both are 0 if nobody has been on it.
func (b leaderboard) find(ctx context.Context, db store.Querier) (id leaderboardID, size int32, err error) {
	realm, day := b.stored()
	row := db.QueryRow(ctx, `SELECT id, size FROM boards WHERE realm = $1 AND kind = $2 AND day = $3`, realm, int32(b.kind), day)
	_, err = store.Found(row.Scan(&id, &size))
	return id, size, err
}

// add reports whether the player is new to the board. If not, nothing changes.
func (id leaderboardID) add(ctx context.Context, tx store.Querier, player string, key int64, shown tally) (bool, error) {
	added, err := tx.Exec(ctx, `
		INSERT INTO board_entries (player, board, sort_key, score, solved, moves, hints) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT DO NOTHING`, player, id, key, shown.score, shown.solved, shown.moves, shown.hints)
	if err != nil || added == 0 {
		return false, err
	}
	return true, id.recount(ctx, tx, key, +1)
}

// addUp adds a result to the player's entry on a board of sums, whose sort key is minus the score.
func (id leaderboardID) addUp(ctx context.Context, tx store.Querier, player string, result tally) error {
	sum, err := id.remove(ctx, tx, player)
	if err != nil {
		return err
	}
	sum = tally{sum.score + result.score, sum.solved + result.solved, sum.moves + result.moves, sum.hints + result.hints}
	_, err = id.add(ctx, tx, player, -int64(sum.score), sum)
	return err
}

// remove returns the entry that it removes, or zeros if the player had none.
func (id leaderboardID) remove(ctx context.Context, tx store.Querier, player string) (shown tally, _ error) {
	var key int64
	row := tx.QueryRow(ctx, `DELETE FROM board_entries WHERE player = $1 AND board = $2 RETURNING sort_key, score, solved, moves, hints`, player, id)
	if found, err := store.Found(row.Scan(&key, &shown.score, &shown.solved, &shown.moves, &shown.hints)); !found {
		return tally{}, err
	}
	return shown, id.recount(ctx, tx, key, -1)
}

// recount notes that the entries with a key have changed in number. The size goes first, since
// that takes the board's lock.
func (id leaderboardID) recount(ctx context.Context, tx store.Querier, key int64, change int) error {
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
