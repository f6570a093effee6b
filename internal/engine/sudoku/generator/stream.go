package generator

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/chance"
)

// Options shape a Stream. They have no effect on which puzzles it gives.
type Options struct {
	// Count is the number of puzzles; 0 means no end.
	Count int64
	// Threads is the number of goroutines that search; 0 means one a core.
	Threads int
	// Patience is the longest wait for any one puzzle; 0 leaves the limit to the context.
	Patience time.Duration
}

// Stream returns a seed's puzzles in order, from puzzle 0, working a bounded way ahead of its
// reader. It ends after an error, which is one that Generate could give. No goroutine outlives it.
func Stream(ctx context.Context, spec Spec, seed chance.Seed, options Options) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		goal, err := spec.goal()
		if err != nil {
			yield(Puzzle{}, err)
			return
		}

		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		threads := cmp.Or(options.Threads, runtime.GOMAXPROCS(0))
		// Most orders are filled in a round or two, but the reader must wait for the unluckiest.
		ahead := 16 * roundSize * threads
		book := orderBook{seed: seed, count: options.Count, open: make(chan *order, ahead)}
		for range ahead {
			book.place()
		}
		// Taking half of a fair share leaves some for whoever is done first.
		capacity := max(len(book.awaited)/(2*threads), 1)
		for range threads {
			workers.Go(func() { newWorkshop(goal, capacity).serve(ctx, book.open) })
		}

		for len(book.awaited) > 0 {
			next := book.awaited[0]
			if err := next.await(ctx, options.Patience); err != nil {
				yield(Puzzle{}, goal.missed(err))
				return
			}
			book.awaited = book.awaited[1:]
			book.place()
			if !yield(next.puzzle, nil) {
				return
			}
		}
	}
}

// orderBook numbers a stream's orders.
type orderBook struct {
	seed          chance.Seed
	placed, count int64
	// open holds the orders that no workshop has taken, and awaited those not yet read.
	open    chan *order
	awaited []*order
}

// place adds the next order, unless all are placed.
func (b *orderBook) place() {
	if b.count > 0 && b.placed == b.count {
		return
	}
	o := newOrder(b.seed, b.placed)
	b.placed++
	b.awaited = append(b.awaited, o)
	b.open <- o
}

// await returns once the order is filled, or with the reason for giving up.
func (o *order) await(ctx context.Context, patience time.Duration) error {
	select {
	case <-o.done:
		return nil
	default:
	}
	if patience > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	select {
	case <-o.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
