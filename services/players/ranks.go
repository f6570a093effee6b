package players

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/store"
)

// This file reads the boards that leaderboard.go writes.

// rank returns the rank of a key. Each bucket is counted from the first that shares its parent.
func (id leaderboardID) rank(ctx context.Context, db store.Querier, key int64) (int32, error) {
	return store.Column[int32](db.QueryRow(ctx, `
		SELECT 1 + COALESCE(SUM(entries), 0) FROM (
			SELECT entries FROM board_counts WHERE board = $1 AND shift = 0 AND bucket < $2 AND bucket >= $2 & -256 UNION ALL
			SELECT entries FROM board_counts WHERE board = $1 AND shift = 8 AND bucket < $3 AND bucket >= $3 & -256 UNION ALL
			SELECT entries FROM board_counts WHERE board = $1 AND shift = 16 AND bucket < $4 AND bucket >= $4 & -256 UNION ALL
			SELECT entries FROM board_counts WHERE board = $1 AND shift = 24 AND bucket < $5 AND bucket >= $5 & -256 UNION ALL
			SELECT entries FROM board_counts WHERE board = $1 AND shift = 32 AND bucket < $6
		) AS better`, id, key, key>>8, key>>16, key>>24, key>>32))
}

// place is a position in a board's order.
type place struct {
	Key    int64  `json:"key"`
	Player string `json:"player"`
}

var top = place{Key: math.MinInt64}

// placeOf returns where a player is, if they are on the board.
func (id leaderboardID) placeOf(ctx context.Context, db store.Querier, player string) (place, bool, error) {
	key, err := store.Column[int64](db.QueryRow(ctx, `SELECT sort_key FROM board_entries WHERE player = $1 AND board = $2`, player, id))
	found, err := store.Found(err)
	return place{key, player}, found, err
}

// above returns the place that is steps entries before from, or the first one.
func (id leaderboardID) above(ctx context.Context, db store.Querier, from place, steps int) (place, error) {
	found := top
	row := db.QueryRow(ctx, `
		SELECT sort_key, player FROM board_entries WHERE board = $1 AND (sort_key, player) <= ($2, $3)
		ORDER BY sort_key DESC, player DESC LIMIT 1 OFFSET $4`, id, from.Key, from.Player, steps)
	_, err := store.Found(row.Scan(&found.Key, &found.Player))
	return found, err
}

// standing is an entry as it is read.
type standing struct {
	place
	tally
	user, name string
	rank       int32
	// tied is how many entries have this key, on this page or not.
	tied int32
}

// read returns up to count entries from a place on, with their ranks.
func (id leaderboardID) read(ctx context.Context, db store.Querier, from place, count int) ([]standing, error) {
	page, err := store.All(ctx, db, scanStanding, `
		SELECT e.sort_key, e.player, e.score, e.solved, e.moves, e.hints, COALESCE(p.user_id, ''), COALESCE(p.name, ''),
			COALESCE((SELECT entries FROM board_counts WHERE board = e.board AND shift = 0 AND bucket = e.sort_key), 1)
		FROM board_entries e LEFT JOIN players p ON p.id = e.player
		WHERE e.board = $1 AND (e.sort_key, e.player) >= ($2, $3)
		ORDER BY e.sort_key, e.player LIMIT $4`, id, from.Key, from.Player, count)
	if err != nil || len(page) == 0 {
		return nil, err
	}
	rank, err := id.rank(ctx, db, page[0].Key)
	for i := range page {
		if i > 0 && page[i].Key != page[i-1].Key {
			rank += page[i-1].tied
		}
		page[i].rank = rank
	}
	return page, err
}

func scanStanding(row store.Row) (s standing, err error) {
	err = row.Scan(&s.Key, &s.Player, &s.score, &s.solved, &s.moves, &s.hints, &s.user, &s.name, &s.tied)
	return s, err
}

// among returns the board as it would be with only these players on it.
func (id leaderboardID) among(ctx context.Context, db store.Querier, players []string) (shortList, error) {
	list, args := inList(players, id)
	rows, err := store.All(ctx, db, scanStanding, `
		SELECT e.sort_key, e.player, e.score, e.solved, e.moves, e.hints, COALESCE(p.user_id, ''), COALESCE(p.name, ''), 0
		FROM board_entries e LEFT JOIN players p ON p.id = e.player WHERE e.board = $1 AND e.player IN `+list, args...)
	slices.SortFunc(rows, func(a, b standing) int { return a.compare(b.place) })
	for i := range rows {
		if rows[i].rank = int32(i + 1); i > 0 && rows[i].Key == rows[i-1].Key {
			rows[i].rank = rows[i-1].rank
		}
	}
	return rows, err
}

// inList returns the SQL of a list of at least one value, and a query's arguments: first and then those values.
// The list is padded to a power of two, since every distinct query is prepared and kept.
func inList(values []string, first any) (list string, args []any) {
	args = []any{first}
	marks := make([]string, 1<<bits.Len(uint(len(values)-1)))
	for i := range marks {
		args = append(args, values[min(i, len(values)-1)])
		marks[i] = "$" + strconv.Itoa(len(args))
	}
	return "(" + strings.Join(marks, ", ") + ")", args
}

func (p place) compare(other place) int {
	return cmp.Or(cmp.Compare(p.Key, other.Key), cmp.Compare(p.Player, other.Player))
}

// A shortList is a whole board in memory, in order.
type shortList []standing

func (l shortList) index(of place) int {
	i, _ := slices.BinarySearchFunc(l, of, standing.compare)
	return i
}

func (l shortList) placeOf(_ context.Context, _ store.Querier, player string) (place, bool, error) {
	if i := slices.IndexFunc(l, func(row standing) bool { return row.Player == player }); i >= 0 {
		return l[i].place, true, nil
	}
	return place{}, false, nil
}

func (l shortList) above(_ context.Context, _ store.Querier, from place, steps int) (place, error) {
	return l[max(l.index(from)-steps, 0)].place, nil
}

func (l shortList) read(_ context.Context, _ store.Querier, from place, count int) ([]standing, error) {
	rest := l[l.index(from):]
	return rest[:min(count, len(rest))], nil
}
