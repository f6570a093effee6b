package players

import (
	"context"
	"strings"

	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// This file says which boards a player's results go on, and moves and removes their entries.

func tallyOf(entry *playersv1.HistoryEntry) tally {
	result := tally{score: entry.GetScore(), moves: entry.GetMoveCount(), hints: entry.GetHintCount()}
	if entry.GetVerdict() == matchv1.Verdict_VERDICT_WIN {
		result.solved = 1
	}
	return result
}

// addToLeaderboards puts a ranked result on its day's board, and adds it to the all-time one.
func addToLeaderboards(ctx context.Context, tx store.Querier, player profile, entry *playersv1.HistoryEntry) error {
	sums, err := player.leaderboard(entry.GetKind(), allTime).lock(ctx, tx)
	if err != nil {
		return err
	}
	days, err := player.leaderboard(entry.GetKind(), entry.GetDaily()).lock(ctx, tx)
	if err != nil {
		return err
	}
	result := tallyOf(entry)
	added, err := days.add(ctx, tx, player.id, dailyKey(result, entry.GetElapsed().AsDuration()), result)
	if err != nil || !added {
		return err
	}
	return sums.addUp(ctx, tx, player.id, result)
}

// addToSpans adds a ranked result to the boards of its week and its month.
func addToSpans(ctx context.Context, tx store.Querier, player profile, entry *playersv1.HistoryEntry) error {
	for _, span := range []string{weekSpan, monthSpan} {
		sums, err := player.leaderboard(entry.GetKind(), entry.GetDaily()).spanning(span).lock(ctx, tx)
		if err != nil {
			return err
		}
		if err := sums.addUp(ctx, tx, player.id, tallyOf(entry)); err != nil {
			return err
		}
	}
	return nil
}

// moveEntries puts each of a player's entries on a board's hidden twin, or back, as the player now stands.
func moveEntries(ctx context.Context, tx store.Querier, player profile) error {
	type placed struct {
		on  leaderboard
		id  leaderboardID
		key int64
	}
	entries, err := store.All(ctx, tx, func(row store.Row) (e placed, err error) {
		err = row.Scan(&e.id, &e.on.realm, &e.on.kind, &e.on.day, &e.key)
		return e, err
	}, `SELECT b.id, b.realm, b.kind, b.day, e.sort_key FROM board_entries e JOIN boards b ON b.id = e.board
		WHERE e.player = $1 ORDER BY b.kind, b.day`, player.id)
	if err != nil {
		return err
	}
	for _, e := range entries {
		realm, hidden := strings.CutSuffix(e.on.realm, hiddenSuffix)
		if hidden == player.hidden {
			continue
		}
		shown, err := e.id.remove(ctx, tx, player.id)
		if err != nil {
			return err
		}
		twin, err := leaderboard{realm: realm, kind: e.on.kind, day: e.on.day, hidden: player.hidden}.lock(ctx, tx)
		if err != nil {
			return err
		}
		if e.on.day == allTime {
			err = twin.addUp(ctx, tx, player.id, shown)
		} else {
			_, err = twin.add(ctx, tx, player.id, e.key, shown)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// removeFromLeaderboards takes a player off every board.
func removeFromLeaderboards(ctx context.Context, tx store.Querier, player string) error {
	ids, err := store.All(ctx, tx, store.Column[int64], `
		SELECT b.id FROM board_entries e JOIN boards b ON b.id = e.board WHERE e.player = $1 ORDER BY b.kind, b.day`, player)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if _, err := leaderboardID(id).remove(ctx, tx, player); err != nil {
			return err
		}
	}
	return nil
}
