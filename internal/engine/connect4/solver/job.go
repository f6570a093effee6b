package solver

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/pause"
)

// job is one call's question, and what its workers have proved so far.
type job[Cells any] struct {
	ctx     context.Context
	options Options
	size    connect4.Size
	root    node[Cells]
	wanted  window
	// bookEmpties is the fewest empty cells with which the book may hold a position.
	bookEmpties int
	nodes       atomic.Int64
	team[Cells]

	mu     sync.Mutex
	proved window
	column int // reaches proved.min
}

// shift is a worker's part in a job.
type shift[Cells any] struct {
	job       *job[Cells]
	loan      context.Context // of a helper's core; nil for the caller's goroutine
	target    int
	reported  int64 // nodes already added to the job's
	sharing   bool  // the job has had helpers
	dismissed bool
}

func runJob[Cells any](
	ctx context.Context, c *crew[Cells], position connect4.Position, options Options, wanted window,
) (column int, result Result) {
	w := c.take(position.Size())
	j := &job[Cells]{ctx: ctx, options: options, size: position.Size(), root: w.board.root(position), wanted: wanted}
	j.crew, j.proved, j.column = c, j.root.score, j.root.column
	if j.bookEmpties = j.size.Cells(); options.Book != nil {
		j.bookEmpties -= options.Book.Reach(j.size)
	}
	w.work(shift[Cells]{job: j})
	c.release(w)
	j.helpers.Wait()
	return j.column + 1, Result{Min: j.proved.min, Max: j.proved.max, Nodes: j.nodes.Load()}
}

// work probes until the question is answered or the worker must leave. All of a job's workers
// choose the same probe, and the first to finish it ends it for the others.
func (w *worker[Cells]) work(s shift[Cells]) {
	w.shift, w.nodes, w.nextPoll = s, 0, 0
	for !w.dismissed {
		var open bool
		if w.target, open = w.job.nextTarget(); !open {
			break
		}
		w.stopped = false
		if score := w.search(&w.job.root, w.target, 0); !w.stopped {
			w.job.record(w.target, score, w.bestColumn)
		}
	}
	w.job.nodes.Add(w.nodes - w.reported)
	w.shift, w.earlierNodes = shift[Cells]{}, w.earlierNodes+w.nodes
}

// poll decides whether the worker goes on with its probe, and with the job.
func (w *worker[Cells]) poll() {
	j := w.job
	total := j.nodes.Add(w.nodes - w.reported)
	if w.nodes/yieldNodes > w.reported/yieldNodes {
		runtime.Gosched()
	}
	gap := w.pollGap()
	w.reported, w.nextPoll = w.nodes, w.nodes+gap
	if limit := j.options.NodeLimit; limit > 0 {
		w.dismissed = total >= limit
		w.nextPoll = w.nodes + min(gap, limit-total)
	}
	w.dismissed = w.dismissed || w.loan != nil && w.loan.Err() != nil || pause.Point(j.ctx) != nil
	w.stopped = w.dismissed || w.sharing && j.decided(w.target)

	if w.loan == nil && !w.stopped && total >= hardNodes && j.recruit() && !w.sharing {
		// Start the probe again, this time telling the helpers where we are. The table has kept
		// the work.
		w.sharing, w.stopped = true, true
	}
}

// pollGap starts short. In a fresh table any node may have to wait for the kernel to supply a huge
// page, and a thousand such waits would overrun a deadline.
func (w *worker[Cells]) pollGap() int64 { return min(4+(w.earlierNodes+w.nodes)/64, pollNodes) }

func (j *job[Cells]) decided(target int) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.proved.min >= target || j.proved.max < target
}

func (j *job[Cells]) record(target, score, column int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	switch {
	case score < target:
		j.proved.max = min(j.proved.max, score)
	case score > j.proved.min:
		j.proved.min, j.column = score, column
	}
}

func (j *job[Cells]) nextTarget() (target int, open bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	unknown := j.proved.intersect(j.wanted)
	return chooseTarget(unknown, j.root.empties), unknown.min < unknown.max
}
