package strategy

import (
	"math"
	"slices"

	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// The search is branch and bound on
//
//	cost(secrets) = len(secrets) + the least, over all guesses, of the sum of cost(part)
//
// where the sum leaves out the win. Every call has a budget, and either reaches a cost below it or
// returns a lower bound that is not. A width limits each position to the guesses that look best;
// costs are then real, but bounds hold only among those guesses.

const (
	// Exhaustive is the width that tries every guess, and so proves its result optimal.
	Exhaustive = math.MaxInt32
	unlimited  = math.MaxInt32
	// fewSecrets are searched exhaustively at every width but 1: their floors are close enough to
	// their costs to make that as quick as estimating.
	fewSecrets = 48
)

// frame is the memory of one level of the search.
type frame struct {
	scan
	list   []ranked
	floors []tally.Knot
	room   []tally.Code
	parts  tally.Parts
	open   []openPart
}

// openPart is a part whose cost is not reached yet.
type openPart struct {
	secrets []tally.Code
	key     uint64
	floor   int
}

// Search returns the best guess within a width, and whether it is proved optimal. It fails if the
// searcher is stopped. The position may have up to tally.MaxSecrets secrets.
func (s *Searcher) Search(at Position, width int) (guess tally.Code, proved, ok bool) {
	s.prepare(width)
	v := s.solve(at, keyOf(at.Secrets), unlimited)
	return s.space.FromID(v.guess), s.triesAll(at), !s.stopped
}

// Likeliest returns the guess whose parts have the lowest estimate, or a possible secret if the
// searcher is stopped.
func (s *Searcher) Likeliest(at Position) tally.Code {
	f := s.enter()
	defer s.leave()
	s.weighAll(&f.scan, at.Secrets, s.guesses(at, at.palette(s.space)), Estimate(len(at.Secrets)))
	if s.stopped {
		return at.Secrets[0]
	}
	f.list = f.lightest(1, f.list[:0])
	return f.guess(f.list[0])
}

// prepare sets the width. What was found at another does not hold.
func (s *Searcher) prepare(width int) {
	if width != s.width {
		s.memo.reset()
	}
	s.width = width
}

func (s *Searcher) enter() *frame {
	if s.depth == len(s.frames) {
		s.frames = append(s.frames, new(frame))
	}
	s.depth++
	return s.frames[s.depth-1]
}

func (s *Searcher) leave() { s.depth-- }

// solve returns the position's cost if that is below the budget, and otherwise may return a bound.
func (s *Searcher) solve(at Position, key uint64, budget int) verdict {
	// 1. The memo or a glance may settle it.
	known := s.recall(at.Secrets, key)
	if known.reached || known.cost >= budget {
		return known
	}
	if s.stopped {
		return verdict{cost: budget}
	}

	// 2. Weigh every guess by the sizes of its parts.
	f := s.enter()
	defer s.leave()
	at.fan = s.survey(f, at)
	if s.stopped {
		return verdict{cost: budget}
	}

	// 3. Try them, lightest first, each against the best so far.
	var best verdict
	if s.triesAll(at) {
		best = s.tryAll(f, at, known.cost, budget)
	} else {
		best = s.tryLikeliest(f, at, budget)
	}
	if !s.stopped {
		s.memo.put(key, best)
	}
	return best
}

func (s *Searcher) triesAll(at Position) bool {
	return s.width == Exhaustive || s.width > 1 && len(at.Secrets) <= fewSecrets
}

// recall returns what is known of some secrets without weighing every guess.
func (s *Searcher) recall(secrets []tally.Code, key uint64) verdict {
	if v := s.memo.get(key); v.cost > 0 {
		return v
	}
	// At best one secret takes one guess and the others two. One clash adds one to that, and so
	// does any guess that cannot be the secret.
	guess, clashes := fewestClashes(s.space, secrets)
	v := verdict{cost: 2*len(secrets) - 1 + min(clashes, 1), reached: clashes <= 1, guess: guess.ID()}
	s.memo.put(key, v)
	return v
}

// survey weighs every guess, by its floor or by its estimate, and returns the position's fan.
func (s *Searcher) survey(f *frame, at Position) int {
	knots := Estimate(len(at.Secrets))
	if s.triesAll(at) {
		f.floors = floorKnots(s.space, at.fan, len(at.Secrets), f.floors[:0])
		knots = f.floors
	}
	return s.weighAll(&f.scan, at.Secrets, s.guesses(at, at.palette(s.space)), knots)
}

// tryAll tries every guess whose floor is below the best cost, until one reaches the position's floor.
func (s *Searcher) tryAll(f *frame, at Position, floor, budget int) verdict {
	n := len(at.Secrets)
	f.list = f.lightest(1, f.list[:0])
	first := f.list[0]
	floor = max(floor, n+first.weight())
	if floor >= budget {
		return verdict{cost: floor}
	}

	// The first guess usually lowers the budget so far that few others need listing.
	best := s.better(verdict{cost: budget}, at, f.guess(first))
	if best.cost == floor {
		return best
	}
	colors := at.palette(s.space)
	f.list = f.allBelow(best.cost-n, f.list[:0])
	for _, r := range f.list[1:] {
		if best.cost <= max(floor, n+r.weight()) || s.stopped {
			break
		}
		if guess := f.guess(r); at.symmetry.isLowest(s.space, colors, guess) {
			best = s.better(best, at, guess)
		}
	}
	return best
}

func (s *Searcher) tryLikeliest(f *frame, at Position, budget int) verdict {
	best := verdict{cost: budget}
	f.list = f.lightest(s.width, f.list[:0])
	for _, r := range f.list {
		best = s.better(best, at, f.guess(r))
	}
	return best
}

// better returns the verdict for guess if it costs less than best, and otherwise best.
func (s *Searcher) better(best verdict, at Position, guess tally.Code) verdict {
	if cost := s.try(at, guess, best.cost); cost < best.cost {
		return verdict{cost: cost, reached: true, guess: guess.ID()}
	}
	return best
}

// try returns the cost of beginning with guess, or some number that is not below the budget.
func (s *Searcher) try(at Position, guess tally.Code, budget int) int {
	f := s.enter()
	defer s.leave()

	// 1. Add up what is known of the parts.
	total := s.split(f, at, guess, budget)
	if total >= budget || len(f.open) == 0 {
		return total
	}

	// 2. Ask of each part whether it costs more than its floor. That is cheap, and refutes most guesses.
	next := Position{symmetry: at.symmetry.after(s.space, guess), fan: at.fan}
	slices.SortFunc(f.open, func(a, b openPart) int { return len(a.secrets) - len(b.secrets) })
	for i := range f.open {
		part := &f.open[i]
		if next.Secrets = part.secrets; s.triesAll(next) {
			total += part.raise(s.solve(next, part.key, part.floor+1))
		}
		if total >= budget {
			return total
		}
	}

	// 3. Solve each part with what the others leave of the budget, which is least for the largest.
	for i := range f.open {
		part := &f.open[i]
		next.Secrets = part.secrets
		total += part.raise(s.solve(next, part.key, part.floor+budget-total))
		if total >= budget {
			break
		}
	}
	return total
}

// raise takes in a verdict, and returns what it adds to the part's floor.
func (p *openPart) raise(v verdict) int {
	gain := max(0, v.cost-p.floor)
	p.floor += gain
	return gain
}

// split lists the open parts of a guess in the frame, and returns a floor for its cost. It leaves
// off once that reaches the budget.
func (s *Searcher) split(f *frame, at Position, guess tally.Code, budget int) int {
	const splitWork = 60 // what splitting costs for a secret, in scores
	n := len(at.Secrets)
	s.work += splitWork * int64(n)
	f.room = slices.Grow(f.room[:0], n)[:n]
	s.space.Split(at.Secrets, guess, f.room, &f.parts)
	f.floors = floorKnots(s.space, at.fan, n, f.floors[:0])

	total, parts := n, f.parts[:s.space.Win]
	for _, part := range parts {
		if len(part) == n {
			return budget // the guess tells nothing
		}
		total += tally.Weight(f.floors, len(part))
	}
	f.open = f.open[:0]
	for _, secrets := range parts {
		if len(secrets) <= leafSize || total >= budget {
			continue
		}
		part := openPart{secrets: secrets, key: keyOf(secrets), floor: tally.Weight(f.floors, len(secrets))}
		known := s.recall(secrets, part.key)
		total += part.raise(known)
		if !known.reached {
			f.open = append(f.open, part)
		}
	}
	return total
}
