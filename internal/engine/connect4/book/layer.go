package book

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// children returns the unfinished positions one move on, one of each mirrored pair. Relatives stay
// next to each other, so that each search finds the last one's work in the table.
func children(parents []connect4.Position) []connect4.Position {
	var found []connect4.Position
	seen := map[key]bool{}
	for _, parent := range parents {
		for _, column := range centreFirst {
			if !parent.CanPlay(column) {
				continue
			}
			child := parent.After(column)
			if k, _ := keyOf(child); !seen[k] && !child.Over() {
				seen[k] = true
				found = append(found, child)
			}
		}
	}
	return found
}

// inParallel calls do with each position until ctx is done. A thread takes a run of neighbours at
// a time, or two threads would often be proving the same thing.
func inParallel(ctx context.Context, threads int, positions []connect4.Position, do func(connect4.Position)) {
	const longestRun, runsPerThread = 256, 32
	run := int64(min(max(len(positions)/(threads*runsPerThread), 1), longestRun))
	var taken atomic.Int64
	var group sync.WaitGroup
	for range threads {
		group.Go(func() {
			for {
				end := taken.Add(run)
				for i := end - run; i < end; i++ {
					if i >= int64(len(positions)) || ctx.Err() != nil {
						return
					}
					do(positions[i])
				}
			}
		})
	}
	group.Wait()
}
