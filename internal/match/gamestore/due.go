package gamestore

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// A Queue is a table whose rows each name a game and the time at which work on it is due.
type Queue string

const (
	// Games holds every game, for its bot's turn, its deadline or its expiry.
	Games Queue = "games"
	// Deliveries holds the games whose results are yet to be delivered.
	Deliveries Queue = "deliveries"
)

// Job is a row of a queue. Waiting is when the game last changed.
type Job struct {
	ID           string
	Due, Waiting time.Time
}

// Due returns the first jobs that are due by a time, the earliest first.
func (s Store) Due(ctx context.Context, queue Queue, by time.Time, limit int) ([]Job, error) {
	return store.All(ctx, s.DB, func(row store.Row) (job Job, err error) {
		var due, waiting int64
		err = row.Scan(&job.ID, &due, &waiting)
		job.Due, job.Waiting = time.UnixMicro(due), time.UnixMicro(waiting)
		return job, err
	}, "SELECT id, due_at, updated_at FROM "+string(queue)+" WHERE due_at <= $1 ORDER BY due_at LIMIT $2", by.UnixMicro(), limit)
}

// Reschedule moves a job from one time to another, and reports false if it had been moved already.
func (s Store) Reschedule(ctx context.Context, queue Queue, id string, from, to time.Time) (bool, error) {
	changed, err := s.DB.Exec(ctx, "UPDATE "+string(queue)+" SET due_at = $3 WHERE number = $1 AND due_at = $2",
		numberOf(id), from.UnixMicro(), to.UnixMicro())
	return changed > 0, err
}

// AddDelivery queues a game's result, unless it is queued already.
func (c *Change) AddDelivery(id string, now time.Time) {
	c.add("INSERT INTO deliveries (number, id, updated_at, due_at) VALUES ($1, $2, $3, $3) ON CONFLICT DO NOTHING", numberOf(id), id, now.UnixMicro())
}

// DropDelivery takes a game's result out of the queue.
func (c *Change) DropDelivery(id string) {
	c.add("DELETE FROM deliveries WHERE number = $1", numberOf(id))
}
