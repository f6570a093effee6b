package host

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/rpc"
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
	// damagedRetry is how long a damaged game is set aside. Somebody may have mended it by then.
	damagedRetry = time.Hour
	// outagePause is the longest wait between two tries while a service that all jobs need is away.
	outagePause = 2 * time.Second
	// workers bounds the work under way from one queue on one replica.
	workers = 32
)

// errOutage marks a failure that every job of the queue would meet. The queue then tries one job at
// a time, ever less often, in place of rewriting thousands of rows to put each of them off.
var errOutage = errors.New("a service is away")

// queue claims and does the jobs of one table as they fall due.
type queue struct {
	store gamestore.Store
	table gamestore.Queue
	now   func() time.Time
	warn  warner
	// alarm ends the wait for the next look at the table.
	alarm periodic.Alarm
	// outages counts the jobs in a row that have met errOutage.
	outages atomic.Int64
}

func newQueue(store gamestore.Store, table gamestore.Queue, now func() time.Time, log *slog.Logger) *queue {
	return &queue{store: store, table: table, now: now, warn: newWarner(log), alarm: periodic.NewAlarm()}
}

// expect tells the queue of a job that has just been stored, in case it is due before the next look.
func (q *queue) expect(due time.Time) {
	if due.Sub(q.now()) < pollInterval {
		q.alarm.Ring()
	}
}

// run calls work for each job until ctx ends. Work that succeeds must move its job on, or remove it.
func (q *queue) run(ctx context.Context, work func(ctx context.Context, id string) error) {
	var running sync.WaitGroup
	defer running.Wait()
	room := make(chan struct{}, workers)
	var underWay sync.Map

	for ctx.Err() == nil {
		sleep := pollInterval
		jobs, err := q.store.Due(ctx, q.table, q.now().Add(pollInterval), 2*workers)
		if err != nil {
			q.warn(ctx, "cannot look for due work", "error", err)
		}
		for _, job := range jobs {
			if wait := job.Due.Sub(q.now()); wait > 0 {
				sleep = min(sleep, wait)
				break
			}
			if outages := q.outages.Load(); outages > 0 {
				periodic.Sleep(ctx, min(time.Duration(outages)*100*time.Millisecond, outagePause))
			}
			if _, taken := underWay.LoadOrStore(job.ID, true); taken {
				continue
			}
			room <- struct{}{}
			running.Go(func() {
				asked := q.claimAndWork(ctx, job, work)
				underWay.Delete(job.ID)
				<-room
				if asked {
					q.alarm.Ring()
				}
			})
		}
		q.alarm.Sleep(ctx, sleep)
	}
}

// claimAndWork reports false if the database could not be asked, so that nobody hurries to ask again.
func (q *queue) claimAndWork(ctx context.Context, job gamestore.Job, work func(context.Context, string) error) bool {
	leased := q.now().Add(lease)
	claimed, err := q.store.Reschedule(ctx, q.table, job.ID, job.Due, leased)
	if err != nil || !claimed {
		return err == nil
	}
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	// The work runs under recovery, since a game that panics would otherwise crash each restart too.
	err = rpc.OnFreshStack(func() error { return work(ctx, job.ID) })
	if errors.Is(err, errOutage) {
		q.outages.Add(1)
	} else {
		q.outages.Store(0)
	}
	if errors.Is(err, match.ErrDamaged) {
		q.postpone(ctx, job.ID, leased, damagedRetry)
	} else if err != nil {
		q.warn(ctx, "due work is put off", "game", job.ID, "error", err)
		q.postpone(ctx, job.ID, leased, min(max(q.now().Sub(job.Waiting)/4, minRetry), maxRetry))
	}
	return true
}

// postpone gives a lease back, also when ctx has ended. If that fails, the lease runs out.
func (q *queue) postpone(ctx context.Context, id string, leased time.Time, wait time.Duration) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, _ = q.store.Reschedule(ctx, q.table, id, leased, q.now().Add(wait))
}

// A warner logs trouble, unless it comes from the caller having gone. It writes at most a line a
// second, since an outage troubles every game at once.
type warner func(ctx context.Context, message string, args ...any)

func newWarner(log *slog.Logger) warner {
	sometimes := rate.Sometimes{Interval: time.Second}
	return func(ctx context.Context, message string, args ...any) {
		if !errors.Is(ctx.Err(), context.Canceled) {
			sometimes.Do(func() { log.WarnContext(ctx, message, args...) })
		}
	}
}
