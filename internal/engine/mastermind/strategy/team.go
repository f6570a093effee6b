package strategy

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// team is a searcher for each thread.
type team []*Searcher

func newTeam(ctx context.Context, space *tally.Space, threads int) team {
	t := make(team, max(threads, 1))
	for i := range t {
		t[i] = NewSearcher(ctx, space)
	}
	return t
}

// each hands the jobs 0 to n-1, in order, to whichever searcher is free.
func (t team) each(n int, do func(s *Searcher, job int)) {
	var next atomic.Int64
	work := func(s *Searcher) {
		for job := int(next.Add(1)) - 1; job < n && !s.stopped; job = int(next.Add(1)) - 1 {
			do(s, job)
		}
	}
	var wg sync.WaitGroup
	for _, s := range t[1:] {
		wg.Go(func() { work(s) })
	}
	work(t[0])
	wg.Wait()
}

// chooser names the guess for a position of three secrets or more.
type chooser func(s *Searcher, at Position) tally.Code

// bud is a position whose tree is still to be grown, and the place for that tree.
type bud struct {
	at   Position
	tree **Tree
}

// grow returns the chooser's tree, which is incomplete if a searcher was stopped. The top is grown
// level by level, which leaves hundreds of subtrees to share out.
func (t team) grow(at Position, choose chooser) *Tree {
	const sharedLevels = 2
	var root *Tree
	level := []bud{{at, &root}}
	for range sharedLevels {
		below := make([][]bud, len(level))
		t.each(len(level), func(s *Searcher, i int) { below[i] = s.open(level[i], choose) })
		level = nil
		for _, buds := range below {
			level = append(level, buds...)
		}
	}
	t.each(len(level), func(s *Searcher, i int) { s.grow(level[i], choose) })
	return root
}

func (s *Searcher) grow(b bud, choose chooser) {
	for _, next := range s.open(b, choose) {
		s.grow(next, choose)
	}
}

// open makes one node, and returns the buds below it.
func (s *Searcher) open(b bud, choose chooser) []bud {
	if len(b.at.Secrets) <= leafSize || s.stopped {
		return nil
	}
	tree := &Tree{Guess: choose(s, b.at), Next: make([]*Tree, s.space.Win)}
	*b.tree = tree
	var buds []bud
	for reply, branch := range b.at.branches(s.space, tree.Guess) {
		if len(branch.Secrets) > leafSize {
			buds = append(buds, bud{branch, &tree.Next[reply]})
		}
	}
	return buds
}

// search returns the best tree within a width if one costs less than the budget, and otherwise a
// floor for the cost. The searchers share out the position's own guesses.
func (t team) search(at Position, width, budget int) (tree *Tree, cost int) {
	for _, s := range t {
		s.prepare(width)
	}
	leader, n := t[0], len(at.Secrets)
	if v := leader.recall(at.Secrets, keyOf(at.Secrets)); v.reached && v.cost < budget {
		leader.grow(bud{at, &tree}, (*Searcher).bestGuess)
		return tree, v.cost
	}

	f := leader.enter()
	defer leader.leave()
	at.fan = leader.survey(f, at)
	exhaustive, colors := leader.triesAll(at), at.palette(leader.space)
	if exhaustive {
		f.list = f.allBelow(budget-n, f.list[:0])
	} else {
		f.list = f.lightest(width, f.list[:0])
	}

	var mu sync.Mutex
	cost = budget
	t.each(len(f.list), func(s *Searcher, i int) {
		mu.Lock()
		toBeat := cost
		mu.Unlock()
		guess := f.guess(f.list[i])
		if exhaustive && !at.symmetry.isLowest(s.space, colors, guess) || s.try(at, guess, toBeat) >= toBeat {
			return
		}
		found := s.treeAfter(at, guess)
		played := found.Play(s.space, at.Secrets).Guesses
		mu.Lock()
		defer mu.Unlock()
		if played < cost && !s.stopped {
			tree, cost = found, played
		}
	})
	return tree, cost
}

// treeAfter returns the tree that begins with guess. It is quick just after the guess was tried,
// while the memo holds what follows.
func (s *Searcher) treeAfter(at Position, guess tally.Code) *Tree {
	var tree *Tree
	for _, next := range s.open(bud{at, &tree}, func(*Searcher, Position) tally.Code { return guess }) {
		s.grow(next, (*Searcher).bestGuess)
	}
	return tree
}

func (s *Searcher) bestGuess(at Position) tally.Code {
	return s.space.FromID(s.solve(at, keyOf(at.Secrets), unlimited).guess)
}
