package players

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// This file keeps each daily puzzle's totals, which statistics.go reads. All of it runs under nextNumber's lock.

// play is one player's go at one ranked daily puzzle.
type play struct {
	kind             matchv1.GameKind
	day              string
	finished, solved bool
	seconds          int64
	hints            int32
}

// dayTotals is the sum of a puzzle's plays.
type dayTotals struct {
	starts, finishes, solves, hints, hinted int32
	// seconds and times are of the solves. times counts them by roundTime, which keeps it to a few hundred entries.
	seconds int64
	times   map[int64]int32
}

// roundTime keeps the first two digits of a number of seconds.
func roundTime(seconds int64) int64 {
	step := int64(1)
	for seconds/step >= 100 {
		step *= 10
	}
	return seconds / step * step
}

// addFinish counts how a play ended, or with a sign of -1 takes that out again.
func (t *dayTotals) addFinish(p play, sign int32) {
	if !p.finished {
		return
	}
	t.finishes += sign
	t.hints += sign * p.hints
	t.hinted += sign * min(p.hints, 1)
	if p.solved {
		t.solves += sign
		t.seconds += int64(sign) * p.seconds
		rounded := roundTime(p.seconds)
		if t.times[rounded] += sign; t.times[rounded] <= 0 {
			delete(t.times, rounded)
		}
	}
}

// median is the lower of the two middle times, where there are two.
func (t *dayTotals) median() (seconds int64) {
	var passed int32
	for _, seconds = range slices.Sorted(maps.Keys(t.times)) {
		if passed += t.times[seconds]; 2*passed >= t.solves {
			break
		}
	}
	return seconds
}

func (s *Service) changeTotals(ctx context.Context, tx store.Querier, realm string, p play, change func(*dayTotals)) error {
	t, times := dayTotals{}, "{}"
	err := tx.QueryRow(ctx, `
		SELECT starts, finishes, solves, hints, hinted, seconds, times FROM daily_totals WHERE realm = $1 AND day = $2 AND kind = $3`,
		realm, p.day, int32(p.kind)).Scan(&t.starts, &t.finishes, &t.solves, &t.hints, &t.hinted, &t.seconds, &times)
	if _, err := store.Found(err); err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(times), &t.times); err != nil || t.times == nil {
		s.passOver("daily_totals", realm+" "+p.day, err)
		t.times = map[int64]int32{}
	}
	change(&t)
	encoded, _ := json.Marshal(t.times) // a map of numbers cannot fail
	_, err = tx.Exec(ctx, `
		INSERT INTO daily_totals (realm, day, kind, starts, finishes, solves, hints, hinted, seconds, median, times)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (realm, day, kind) DO UPDATE SET
			starts = $4, finishes = $5, solves = $6, hints = $7, hinted = $8, seconds = $9, median = $10, times = $11`,
		realm, p.day, int32(p.kind), t.starts, t.finishes, t.solves, t.hints, t.hinted, t.seconds, t.median(), string(encoded))
	return err
}

// ReportStart counts a player's start of a daily puzzle, once.
func (s *Service) ReportStart(ctx context.Context, request *playersv1.ReportStartRequest) (*playersv1.ReportStartResponse, error) {
	if _, err := auth.RequireService(ctx); err != nil {
		return nil, err
	}
	begun := play{kind: request.GetKind(), day: request.GetDaily()}
	return &playersv1.ReportStartResponse{}, s.writeInOrder(ctx, func(tx store.Querier) error {
		player, err := loadProfile(ctx, tx, request.GetPlayerId())
		if err != nil || s.deletedSince(player, begun.day) {
			return err
		}
		started, err := startPlay(ctx, tx, player.id, begun)
		if err != nil || started == 0 {
			return err
		}
		return s.changeTotals(ctx, tx, request.GetRealm(), begun, func(t *dayTotals) { t.starts++ })
	})
}

// startPlay returns 1 if the play is new, and otherwise 0.
func startPlay(ctx context.Context, tx store.Querier, player string, p play) (int64, error) {
	return tx.Exec(ctx, `INSERT INTO daily_plays (player, kind, day) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, player, int32(p.kind), p.day)
}

// finishPlay counts a ranked result, and its start if that was never reported. It reports whether this
// is the player's first result for that puzzle; any other changes nothing.
func (s *Service) finishPlay(ctx context.Context, tx store.Querier, player profile, entry *playersv1.HistoryEntry) (bool, error) {
	p := play{
		kind: entry.GetKind(), day: entry.GetDaily(), finished: true, solved: entry.GetVerdict() == matchv1.Verdict_VERDICT_WIN,
		seconds: entry.GetElapsed().GetSeconds(), hints: entry.GetHintCount(),
	}
	started, err := startPlay(ctx, tx, player.id, p)
	if err != nil {
		return false, err
	}
	finished, err := tx.Exec(ctx, `
		UPDATE daily_plays SET finished = TRUE, solved = $4, seconds = $5, hints = $6
		WHERE player = $1 AND kind = $2 AND day = $3 AND NOT finished`, player.id, int32(p.kind), p.day, p.solved, p.seconds, p.hints)
	if err != nil || finished == 0 {
		return false, err
	}
	return true, s.changeTotals(ctx, tx, player.realm, p, func(t *dayTotals) {
		t.starts += int32(started)
		t.addFinish(p, +1)
	})
}

// removePlays takes a deleted player out of the totals.
func (s *Service) removePlays(ctx context.Context, tx store.Querier, player profile) error {
	plays, err := store.All(ctx, tx, func(row store.Row) (p play, err error) {
		err = row.Scan(&p.kind, &p.day, &p.finished, &p.solved, &p.seconds, &p.hints)
		return p, err
	}, `DELETE FROM daily_plays WHERE player = $1 RETURNING kind, day, finished, solved, seconds, hints`, player.id)
	for _, p := range plays {
		err := s.changeTotals(ctx, tx, player.realm, p, func(t *dayTotals) {
			t.starts--
			t.addFinish(p, -1)
		})
		if err != nil {
			return err
		}
	}
	return err
}
