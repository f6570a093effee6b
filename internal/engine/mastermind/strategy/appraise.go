package strategy

import (
	"math"
	"slices"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// Value brackets the least total of guesses that finds each of some secrets.
type Value struct {
	// Floor is proved. Ceiling is the total of a real strategy that begins with Guess, if one is Found.
	Floor, Ceiling int
	Guess          tally.Code
}

// Found reports whether any strategy is known.
func (v Value) Found() bool { return v.Ceiling < unlimited }

// Proved reports whether the value is known exactly.
func (v Value) Proved() bool { return v.Floor == v.Ceiling }

// Glance values secrets by their number and their replies to each other. It lists no other codes, so
// it suits every shape.
func Glance(space *tally.Space, secrets []tally.Code) Value {
	guess, clashes := fewestClashes(space, secrets)
	floor := 2*len(secrets) - 1 + min(clashes, 1)
	if clashes <= 1 {
		return Value{Floor: floor, Ceiling: floor, Guess: guess}
	}
	floor = max(floor, tally.Weight(floorKnots(space, space.Win+1, len(secrets), nil), len(secrets)))
	return Value{Floor: floor, Ceiling: unlimited, Guess: secrets[0]}
}

// GlanceAfter is Glance for the strategies that begin with one guess.
func GlanceAfter(space *tally.Space, secrets []tally.Code, guess tally.Code) Value {
	total := Value{Floor: len(secrets), Ceiling: len(secrets), Guess: guess}
	for _, part := range space.Parts(secrets, guess)[:space.Win] {
		if len(part) > 0 {
			total.add(Glance(space, part))
		}
	}
	return total
}

func (v *Value) add(part Value) {
	v.Floor += part.Floor
	v.Ceiling += min(part.Ceiling, unlimited-v.Ceiling)
}

// appraisal is a position whose value is being narrowed down.
type appraisal struct {
	Value
	at Position
	// builtIn says that a book or a table gave the value. Only a proof is likely to improve on that.
	builtIn bool
	// small says that a proof is sure to be quick, so that no estimate is needed first.
	small bool
}

// Appraise returns the value of the position after some rows, and its value if the next guess must be
// this one. It looks both up as far as it can, and searches for the rest, ever more widely, until
// they are proved or the searcher stops.
func (s *Searcher) Appraise(at Position, rows []mastermind.Row, guess tally.Code) (best, played Value) {
	whole := s.lookUp(at, rows)
	if !whole.Found() && !whole.small {
		whole.Guess = s.Likeliest(at)
	}
	var parts []*appraisal
	code := s.space.Unpack(guess)
	for _, part := range at.branches(s.space, guess) {
		switch len(part.Secrets) {
		case 0:
		case len(at.Secrets):
			parts = append(parts, whole) // the guess tells nothing
		default:
			row := mastermind.Row{Guess: code, Feedback: mastermind.Judge(s.space.Unpack(part.Secrets[0]), code)}
			parts = append(parts, s.lookUp(part, append(slices.Clip(rows), row)))
		}
	}

	all := append([]*appraisal{whole}, parts...)
	small := slices.DeleteFunc(slices.Clone(all), func(a *appraisal) bool { return !a.small })
	large := slices.DeleteFunc(all, func(a *appraisal) bool { return a.small })
	s.narrow(large, 1)
	s.narrow(small, Exhaustive)
	s.raiseFloors(large)
	for _, width := range []int{2, 4, 16, Exhaustive} {
		s.narrow(large, width)
	}

	played = Value{Floor: len(at.Secrets), Ceiling: len(at.Secrets), Guess: guess}
	for _, part := range parts {
		played.add(part.Value)
	}
	return whole.Value, played
}

// lookUp returns what is known of the position after some rows without a search.
func (s *Searcher) lookUp(at Position, rows []mastermind.Row) *appraisal {
	n, book := len(at.Secrets), Embedded(s.space.Shape)
	a := &appraisal{at: at, Value: Glance(s.space, at.Secrets)}
	a.small = n <= fewSecrets || n < 2*fewSecrets && book != nil && book.Optimal
	take := func(v Value, ok bool) {
		if !ok {
			return
		}
		a.builtIn, a.Floor = true, max(a.Floor, v.Floor)
		if v.Ceiling <= a.Ceiling {
			a.Ceiling, a.Guess = v.Ceiling, v.Guess
		}
	}
	if a.Floor == 2*n-1 {
		return a // one of the secrets tells them all apart
	}
	if table := EmbeddedTable(s.space.Shape); table != nil && n >= tabledFrom(s.space) {
		take(table.Value(rows))
	}
	// The book comes last so that it wins a tie: its guess is the one that is suggested.
	if book != nil {
		take(book.value(rows))
	}
	return a
}

// narrow searches, at one width, each position that may gain by it.
func (s *Searcher) narrow(all []*appraisal, width int) {
	for _, a := range all {
		// A large position that is built in without a proof is far beyond any limit on work.
		mayProve := width == Exhaustive && (a.small || s.workLimit == math.MaxInt64)
		if a.Proved() || s.stopped || a.builtIn && !mayProve {
			continue
		}
		s.prepare(width)
		// The budget lets a tie through, so that a proof names the guess that Search would.
		v := s.solve(a.at, keyOf(a.at.Secrets), min(a.Ceiling, unlimited-1)+1)
		if s.stopped || !v.reached || v.cost > a.Ceiling {
			continue
		}
		if v.cost < a.Ceiling || !a.builtIn {
			a.Ceiling, a.Guess = v.cost, s.space.FromID(v.guess)
		}
		if s.triesAll(a.at) {
			a.Floor = v.cost
		}
	}
}

// raiseFloors bounds the positions that may never be proved, by the best split that any guess makes.
func (s *Searcher) raiseFloors(all []*appraisal) {
	f := s.enter()
	defer s.leave()
	for _, a := range all {
		if a.Proved() || a.builtIn || s.stopped {
			continue
		}
		s.prepare(Exhaustive)
		if s.survey(f, a.at); !s.stopped {
			a.Floor = max(a.Floor, len(a.at.Secrets)+slices.Min(f.least))
		}
	}
}
