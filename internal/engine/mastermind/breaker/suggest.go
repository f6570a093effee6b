// Package breaker advises on one game of Mastermind: the next guess from any rows, the bots' moves,
// and the review of a finished game.
package breaker

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/strategy"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
	"github.com/parlor/parlor/internal/refusal"
)

// Strategy is a way to choose a guess.
type Strategy int

const (
	// Best seeks the fewest guesses on average.
	Best Strategy = iota
	// Knuth makes the largest group of codes with one reply as small as it can be.
	Knuth
	// MostParts makes as many different replies possible as it can.
	MostParts
)

// ParseStrategy reads "best", "knuth" or "most-parts".
func ParseStrategy(name string) (Strategy, error) {
	switch strings.ReplaceAll(strings.ToLower(name), "_", "-") {
	case "best":
		return Best, nil
	case "knuth":
		return Knuth, nil
	case "most-parts":
		return MostParts, nil
	}
	return 0, refusal.Invalid("UNKNOWN_STRATEGY", "there is no strategy %q: use knuth, most-parts or best", name)
}

// Rule returns the one-step rule of a strategy other than Best.
func (s Strategy) Rule() strategy.Rule {
	if s == Knuth {
		return strategy.Knuth
	}
	return strategy.MostParts
}

// Effort bounds a search by its work, so that the result does not depend on the machine.
type Effort int

const (
	// Quick takes some milliseconds.
	Quick Effort = iota
	// Careful takes some tenths of a second.
	Careful
	// Thorough goes on until it has a proof, has nothing more to try, or meets the deadline.
	Thorough
)

var efforts = [...]struct {
	scores int64 // for the look-ahead on a listed shape
	sample int   // codes that stand for all that are left, on a larger one
	climbs int
}{
	Quick:    {scores: 25e6, sample: 2000, climbs: 8},
	Careful:  {scores: 1e9, sample: 8000, climbs: 64},
	Thorough: {scores: math.MaxInt64, sample: 30_000, climbs: 512},
}

// Question is a board to advise on.
type Question struct {
	Shape    mastermind.Shape
	Rows     []mastermind.Row
	Strategy Strategy
	Effort   Effort
}

// Suggestion is the advice.
type Suggestion struct {
	Guess mastermind.Code
	// Exact says that Guess is proved to be the strategy's choice; for Best, to be optimal.
	Exact bool
	// CodesLeft is the number of codes that fit every row. It is Estimated if the deadline came
	// before the end of the count.
	CodesLeft int
	Estimated bool
}

// Suggest returns the next guess. At the context's deadline it returns the best so far, and fails
// only if it has found no code that fits. It refuses rows that no code fits, naming the first.
func Suggest(ctx context.Context, q Question) (Suggestion, error) {
	left, err := deduce(ctx, q.Shape, q.Rows)
	if err != nil {
		return Suggestion{}, err
	}
	guess, exact := left.choose(ctx, q)
	if err := cancelled(ctx); err != nil {
		return Suggestion{}, err
	}
	return Suggestion{Guess: left.space.Unpack(guess), Exact: exact, CodesLeft: left.count, Estimated: left.estimated}, nil
}

// Recall returns what Suggest would, if that takes no search.
func Recall(ctx context.Context, q Question) (Suggestion, bool) {
	if q.Shape.Size() > maxListed {
		return Suggestion{}, false
	}
	left, err := deduce(ctx, q.Shape, q.Rows)
	if err != nil {
		return Suggestion{}, false
	}
	guess, exact, ok := left.recall(q, left.position.Secrets)
	return Suggestion{Guess: left.space.Unpack(guess), Exact: exact, CodesLeft: left.count}, ok
}

// recall looks for a guess that tells all the secrets apart, and then in the book.
func (k *knowledge) recall(q Question, secrets []tally.Code) (guess tally.Code, exact, ok bool) {
	if !k.estimated && len(secrets) == k.count {
		if guess, ok := strategy.Separator(k.space, secrets); ok {
			return guess, true, true
		}
	}
	if q.Strategy != Best {
		return guess, false, false
	}
	book := strategy.Embedded(q.Shape)
	if book == nil {
		return guess, false, false
	}
	guess, ok = book.Next(q.Rows)
	return guess, book.Optimal, ok
}

func (k *knowledge) choose(ctx context.Context, q Question) (guess tally.Code, exact bool) {
	secrets := k.sample(ctx, efforts[q.Effort].sample)
	if guess, exact, ok := k.recall(q, secrets); ok {
		return guess, exact
	}
	if k.census != nil {
		return climb(ctx, k.space, secrets, q.Strategy, efforts[q.Effort].climbs), false
	}
	searcher := strategy.NewSearcher(ctx, k.space)
	if q.Strategy != Best {
		guess = searcher.Pick(k.position, q.Strategy.Rule())
		return guess, !searcher.Stopped()
	}
	return lookAhead(searcher, k.position, q.Effort)
}

// lookAhead searches ever more widely, and returns the guess of the last search that it finishes.
func lookAhead(searcher *strategy.Searcher, at strategy.Position, effort Effort) (guess tally.Code, exact bool) {
	guess = searcher.Likeliest(at)
	searcher.LimitWork(efforts[effort].scores)
	for _, width := range []int{2, 4, 16, strategy.Exhaustive} {
		found, proved, ok := searcher.Search(at, width)
		if !ok {
			break
		}
		if guess = found; proved {
			return guess, true
		}
	}
	return guess, false
}

// cancelled returns the context's error, unless it only met its deadline: then an answer is still wanted.
func cancelled(ctx context.Context) error {
	if err := ctx.Err(); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}
