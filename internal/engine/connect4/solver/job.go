package solver

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// job is one call's question, and what its workers have proved so far.
type job struct {
	ctx     context.Context
	options Options
	table   *table
	size    connect4.Size
	root    node
	wanted  window
	nodes   atomic.Int64

	mu     sync.Mutex
	proved window
	move   connect4.Bitboard // reaches proved.min
}

func (j *job) lead(w *worker) {
	w.job = j
	for {
		target, ok := j.nextTarget()
		if !ok || j.ctx.Err() != nil {
			break
		}
		score := w.search(&j.root, target, 0)
		if w.stopped {
			break
		}
		j.record(target, score, w.bestMove)
	}
	j.nodes.Store(w.nodes)
}

// nextTarget chooses the next probe, unless the question is answered.
func (j *job) nextTarget() (int, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	open := j.proved.intersect(j.wanted)
	if open.min >= open.max {
		return 0, false
	}
	middle := open.min + (open.max-open.min)/2
	if middle <= 0 {
		return min(middle, open.min/2) + 1, true
	}
	return max(middle, open.max/2) + 1, true
}

func (j *job) record(target, score int, move connect4.Bitboard) {
	j.mu.Lock()
	defer j.mu.Unlock()
	switch {
	case score < target:
		j.proved.max = min(j.proved.max, score)
	case score > j.proved.min:
		j.proved.min, j.move = score, move
	}
}
