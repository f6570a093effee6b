package book

import (
	"context"
	"iter"
	"sync"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// positions yields every unfinished position of up to so many stones, one of each mirrored pair, and
// each after all of its children. The walk is depth first, so that relatives stay next to each other
// and each search finds the last one's work in the table.
func (x *index) positions(stones int) iter.Seq[connect4.Position] {
	return func(yield func(connect4.Position) bool) {
		seen, columns := make([]bool, x.slots), x.size.CentreFirst()
		var walk func(connect4.Position) bool
		walk = func(position connect4.Position) bool {
			slot := x.slot(keyOf(position))
			if seen[slot] || position.Over() {
				return true
			}
			seen[slot] = true
			if position.Stones() < stones {
				for _, column := range columns {
					if position.CanPlay(column) && !walk(position.After(column)) {
						return false
					}
				}
			}
			return yield(position)
		}
		walk(connect4.Empty(x.size))
	}
}

// children returns the unfinished positions one move on, one of each mirrored pair.
func children(parents ...connect4.Position) []connect4.Position {
	var found []connect4.Position
	seen := map[key]bool{}
	for _, parent := range parents {
		for _, column := range parent.Size().CentreFirst() {
			if !parent.CanPlay(column) {
				continue
			}
			child := parent.After(column)
			if k, _ := leastKey(child); !seen[k] && !child.Over() {
				seen[k] = true
				found = append(found, child)
			}
		}
	}
	return found
}

// inParallel calls do with each of count positions until ctx is done. A thread takes a run of
// neighbours at a time, or two threads would often be proving the same thing.
func inParallel(ctx context.Context, threads, count int, positions iter.Seq[connect4.Position], do func(connect4.Position)) {
	const longestRun, runsPerThread = 1024, 32
	length := min(max(count/(threads*runsPerThread), 1), longestRun)

	runs := make(chan []connect4.Position)
	var group sync.WaitGroup
	for range threads {
		group.Go(func() {
			for run := range runs {
				for i := 0; i < len(run) && ctx.Err() == nil; i++ {
					do(run[i])
				}
			}
		})
	}
	var run []connect4.Position
	for position := range positions {
		if run = append(run, position); len(run) < length {
			continue
		}
		runs <- run
		if run = nil; ctx.Err() != nil {
			break
		}
	}
	runs <- run
	close(runs)
	group.Wait()
}
