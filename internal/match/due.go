package match

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

const (
	// pollInterval is how soon a replica notices work that another has left.
	pollInterval = 500 * time.Millisecond
	// lease is how long claimed work is left to its claimant, who gives up at workTimeout. Work done
	// twice is harmless: the second save loses the race, and results are counted once.
	lease       = 10 * time.Second
	workTimeout = 8 * time.Second
	// Failed work is tried again after a quarter of the time for which it has been waiting.
	minRetry = 500 * time.Millisecond
	maxRetry = 10 * time.Second
	// workers bounds the work under way on one replica.
	workers = 32
	// deleteGrace keeps a deleted game's receipts for long enough that the delete can be retried.
	deleteGrace = 10 * time.Minute
	// recheck is the longest sleep of any game, so that a changed expiry setting reaches them all.
	recheck = 30 * 24 * time.Hour
)

// nextWork returns when a game next needs attention.
func (h *Host[R, B, V]) nextWork(m *Match, attended bool) time.Time {
	now := h.now()
	switch {
	case m.Finished() && !m.Reported:
		return now
	case m.awaitsBot() && attended:
		return now.Add(lease)
	case m.botToMove():
		return m.TurnStart
	}
	// Whole hours leave the time, and so its index, unchanged by most moves.
	due := now.Add(recheck).Truncate(time.Hour)
	for _, t := range []time.Time{m.deadline(), h.expiry(m)} {
		if !t.IsZero() && t.Before(due) {
			due = t
		}
	}
	return due
}

// expiry returns when an unfinished game is abandoned or a finished one purged; zero for never.
func (h *Host[R, B, V]) expiry(m *Match) time.Time {
	life := h.config.AbandonAfter
	switch {
	case m.Finished() && m.discarded():
		life = deleteGrace
	case m.Finished():
		life = h.config.KeepFinished
	}
	if life == 0 {
		return time.Time{}
	}
	// Rounded up by at most a sixteenth, for the same reason as in nextWork.
	step := min(life/16, time.Hour)
	expiry := m.Updated.Add(life + step).Truncate(step)
	if m.Finished() && m.Daily >= h.config.Calendar.Today() {
		// Today's game holds the player's claim on the one ranked attempt.
		return later(expiry, h.config.Calendar.NextTurn())
	}
	return expiry
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// job is a game whose work is due.
type job struct {
	id           string
	due, updated int64
}

// doDueWork claims and does the work that falls due, until ctx ends.
func (h *Host[R, B, V]) doDueWork(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	room := make(chan struct{}, workers)
	var underWay sync.Map

	for ctx.Err() == nil {
		sleep := pollInterval
		jobs, err := h.nextJobs(ctx)
		if err != nil {
			h.warn(ctx, "cannot look for due work", "error", err)
		}
		for _, job := range jobs {
			if wait := time.UnixMicro(job.due).Sub(h.now()); wait > 0 {
				sleep = min(sleep, wait)
				break
			}
			if _, taken := underWay.LoadOrStore(job.id, true); taken {
				continue
			}
			room <- struct{}{}
			running.Go(func() {
				worked := h.claimAndWork(ctx, job)
				underWay.Delete(job.id)
				<-room
				if worked {
					signal(h.alarm)
				}
			})
		}
		select {
		case <-time.After(sleep):
		case <-h.alarm:
		case <-ctx.Done():
		}
	}
}

func (h *Host[R, B, V]) nextJobs(ctx context.Context) ([]job, error) {
	return store.All(ctx, h.db, func(row store.Row) (j job, err error) {
		err = row.Scan(&j.id, &j.due, &j.updated)
		return j, err
	}, "SELECT id, due_at, updated_at FROM games WHERE due_at <= $1 ORDER BY due_at LIMIT $2",
		h.now().Add(pollInterval).UnixMicro(), 2*workers)
}

// claimAndWork reports false if the database could not be asked, so that nobody hurries to ask again.
func (h *Host[R, B, V]) claimAndWork(ctx context.Context, job job) bool {
	leased := h.now().Add(lease)
	claimed, err := h.reschedule(ctx, job.id, time.UnixMicro(job.due), leased)
	if err != nil || !claimed {
		return err == nil
	}
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	if err := h.work(ctx, job.id); err != nil && refusal.Reason(err) != "GAME_NOT_FOUND" {
		h.warn(ctx, "due work is put off", "game", job.id, "error", err)
		waited := h.now().Sub(time.UnixMicro(job.updated))
		h.postpone(ctx, job.id, leased, min(max(waited/4, minRetry), maxRetry))
	}
	return true
}

// work does whichever one thing a game needs now; the save sets the time of the next.
func (h *Host[R, B, V]) work(ctx context.Context, id string) (err error) {
	defer func() {
		// No interceptor stands behind this goroutine, and the game would crash each restart too.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	_, err = h.update(ctx, id, func(game *record[B]) error {
		now, expiry := h.now(), h.expiry(&game.Match)
		expired := !expiry.IsZero() && !now.Before(expiry)
		switch {
		case game.Finished() && !game.Reported:
			game.Reported = true
			return h.config.Report(ctx, game.result(h.kind))
		case game.Finished() && expired:
			return cmp.Or(h.purge(ctx, game), errUnchanged)
		case game.overdue(now):
			game.advance(now)
			h.finish(game.Game, game.forfeit(matchv1.Ending_ENDING_TIMED_OUT, game.Turn), now)
		case expired:
			game.advance(now)
			h.finish(game.Game, void(matchv1.Ending_ENDING_ABANDONED), now)
		case game.botToMove() && !now.Before(game.TurnStart):
			return h.moveBot(ctx, game.Game)
		}
		return nil
	})
	return err
}

// reschedule moves a game's work from one time to another, unless it has been moved already.
func (h *Host[R, B, V]) reschedule(ctx context.Context, id string, from, to time.Time) (bool, error) {
	changed, err := h.db.Exec(ctx, "UPDATE games SET due_at = $3 WHERE number = $1 AND due_at = $2", numberOf(id), from.UnixMicro(), to.UnixMicro())
	return changed > 0, err
}

// postpone gives a lease back early, also when ctx has ended. If that fails, the lease runs out.
func (h *Host[R, B, V]) postpone(ctx context.Context, id string, leased time.Time, wait time.Duration) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, _ = h.reschedule(ctx, id, leased, h.now().Add(wait))
}
