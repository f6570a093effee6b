package solver

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// Workers share a search by running the same probe, each putting off the children that another is
// in: a simple form of Weill's ABDADA.
const (
	// hardNodes is how long a search goes on alone, about a millisecond.
	hardNodes int64 = 16 * pollNodes
	// Workers mark only the nodes this near the root and this far from the end.
	sharedDepth   = 10
	sharedEmpties = nearEmpties
)

func (w *worker[Cells]) shares(n *node[Cells], depth int) bool {
	return w.sharing && depth < sharedDepth && n.empties > sharedEmpties
}

// team is the helpers of a job. Only the caller's goroutine adds to it.
type team[Cells any] struct {
	crew    *crew[Cells]
	helpers sync.WaitGroup
	active  atomic.Int64
	busy    *busySet
}

// recruit starts as many helpers as the job may have and can borrow cores for, and reports whether
// it started any.
func (j *job[Cells]) recruit() (started bool) {
	for j.active.Load()+1 < int64(j.options.Threads) {
		loan, giveBack, ok := j.borrow()
		if !ok {
			break
		}
		if j.busy == nil {
			j.busy = new(busySet)
		}
		started = true
		j.active.Add(1)
		j.helpers.Go(func() {
			defer j.active.Add(-1)
			defer giveBack()
			w := j.crew.take(j.size)
			w.work(shift[Cells]{job: j, loan: loan, sharing: true})
			j.crew.release(w)
		})
	}
	return started
}

func (j *job[Cells]) borrow() (loan context.Context, giveBack func(), ok bool) {
	if j.options.Cores == nil {
		return j.ctx, func() {}, true
	}
	return j.options.Cores.Borrow()
}

// busySet counts the workers in each node, by hash. A collision only changes the order of moves.
type busySet [1 << busyBits]visitors

const busyBits = 12

type visitors struct{ count atomic.Int32 }

func (b *busySet) has(hash uint64) bool { return b[hash>>(64-busyBits)].count.Load() > 0 }

func (b *busySet) enter(hash uint64) *visitors {
	v := &b[hash>>(64-busyBits)]
	v.count.Add(1)
	return v
}

func (v *visitors) leave() { v.count.Add(-1) }

// crew keeps idle workers, so that a call allocates next to nothing.
type crew[Cells any] struct {
	hire func() *worker[Cells]

	mu   sync.Mutex
	idle []*worker[Cells]
}

var maxIdleWorkers = 2 * runtime.GOMAXPROCS(0)

func (c *crew[Cells]) take(size connect4.Size) *worker[Cells] {
	w := c.takeIdle()
	if w == nil {
		w = c.hire()
	}
	if w.size != size {
		w.size = size
		w.board.resize(size)
		if len(w.children) < size.Cells() {
			w.children = make([][connect4.MaxSide]node[Cells], size.Cells())
		}
	}
	return w
}

func (c *crew[Cells]) takeIdle() *worker[Cells] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.idle) == 0 {
		return nil
	}
	w := c.idle[len(c.idle)-1]
	c.idle = c.idle[:len(c.idle)-1]
	return w
}

func (c *crew[Cells]) release(w *worker[Cells]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.idle) < maxIdleWorkers {
		c.idle = append(c.idle, w)
	}
}
