package strategy

import (
	"context"
	"math"

	"github.com/parlor/parlor/internal/engine/mastermind/tally"
	"github.com/parlor/parlor/internal/pause"
)

const (
	// filterFrom is the number of secrets from which weeding out symmetric guesses costs less than
	// scoring them.
	filterFrom = 200
	// maxListed bounds the guesses that a searcher keeps laid out, at about 30 bytes each.
	maxListed = 2 << 20
	// blockWork is what a block costs beyond its secrets, counted in secrets.
	blockWork = 12
)

// Searcher holds the memory of one goroutine's searches on one shape.
type Searcher struct {
	space   *tally.Space
	counter *tally.Counter
	lists   map[palette]*tally.Guesses
	listed  int

	width  int
	memo   memo
	frames []*frame
	depth  int

	ctx       context.Context
	work      int64
	workLimit int64
	stopped   bool
}

// NewSearcher returns a searcher that stops when ctx ends.
func NewSearcher(ctx context.Context, space *tally.Space) *Searcher {
	return &Searcher{
		space:     space,
		counter:   tally.NewCounter(space),
		lists:     map[palette]*tally.Guesses{},
		ctx:       ctx,
		workLimit: math.MaxInt64,
	}
}

// LimitWork stops the searcher after about so many scores. Unlike a deadline, this gives the same
// result on every machine.
func (s *Searcher) LimitWork(scores int64) { s.workLimit = scores }

// Stopped reports whether the context or the limit on work has cut a search short.
func (s *Searcher) Stopped() bool { return s.stopped }

// count splits the loaded secrets by a block of guesses, unless it is time to stop.
func (s *Searcher) count(secrets int, guesses *tally.Guesses, block int) bool {
	const pollEvery = 1 << 20
	before := s.work
	s.work += int64(secrets+blockWork) * tally.Lanes
	if before/pollEvery != s.work/pollEvery {
		s.stopped = pause.Point(s.ctx) != nil || s.work > s.workLimit
	}
	if !s.stopped {
		s.counter.Count(guesses, block)
	}
	return !s.stopped
}

// guesses returns, in order, a list that has the lowest of every class of symmetric guesses.
func (s *Searcher) guesses(at Position, colors palette) *tally.Guesses {
	const listWork = 200 // what laying out a guess costs, in scores
	key := colors.simplified()
	list := s.lists[key]
	if list == nil {
		if s.listed > maxListed {
			clear(s.lists)
			s.listed = 0
		}
		list = s.space.Guesses(key.guesses(s.space))
		s.lists[key] = list
		s.listed += len(list.Codes)
		s.work += listWork * int64(len(list.Codes))
	}
	if len(at.symmetry.moves) == 0 || len(at.Secrets) < filterFrom {
		return list
	}
	s.work += listWork * int64(len(list.Codes))
	return s.space.Guesses(at.symmetry.lowestOf(s.space, colors, list.Codes))
}
