package breaker

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/strategy"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// Bot is a codebreaker. It sees the rows and nothing else, and its guess follows from them and from
// Seed alone.
//
//   - Beginner guesses a new code that fits the last two rows, and forgets the earlier ones.
//   - Classic guesses any code that fits every row.
//   - Medium guesses the most telling of a few codes that fit.
//   - Hard plays most parts.
//   - Perfect plays Best.
type Bot struct {
	Level    engine.Level
	Settings mastermind.Settings
	// Duel says that an opponent has every other row, and gains from whatever a guess reveals.
	Duel bool
	Seed chance.Seed
}

// Guess returns the bot's guess for a board with a free row. It fails if the context ends, since a
// hurried guess could not be repeated.
func (b Bot) Guess(ctx context.Context, rows []mastermind.Row) (mastermind.Code, error) {
	guess, err := b.guess(ctx, rows, b.Seed.Derive("guess", int64(len(rows))).Rand())
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return guess, err
}

// Searches reports whether a guess can take more than a few milliseconds.
func (b Bot) Searches() bool {
	return b.Settings.Size() > maxListed || b.Level == engine.Perfect && !b.Duel && strategy.Embedded(b.Settings.Shape) == nil
}

func (b Bot) guess(ctx context.Context, rows []mastermind.Row, r *rand.Rand) (mastermind.Code, error) {
	if b.Level == engine.Beginner {
		return b.forgetfully(ctx, rows, r)
	}
	left, err := deduce(ctx, b.Settings.Shape, rows)
	if err != nil {
		return nil, err
	}
	var guess tally.Code
	switch rowsLeft := b.Settings.MaxGuesses - len(rows); {
	case b.Level == engine.Classic || rowsLeft == 1:
		guess = left.draw(r)
	case b.Duel:
		guess = left.duel(ctx, b.Level, rowsLeft, r)
	case b.Level == engine.Medium:
		guess = left.mostTelling(ctx, r)
	default:
		guess, _ = left.choose(ctx, b.question(rows))
		if len(rows) == 0 {
			return b.disguise(left.space.Unpack(guess), r), nil
		}
	}
	return left.space.Unpack(guess), nil
}

func (b Bot) question(rows []mastermind.Row) Question {
	q := Question{Shape: b.Settings.Shape, Rows: rows, Strategy: Best, Effort: Careful}
	if b.Level == engine.Hard {
		q.Strategy, q.Effort = MostParts, Quick
	} else if book := strategy.Embedded(q.Shape); book != nil && book.Totals().Worst > b.Settings.MaxGuesses {
		// On a short board the worst case matters more than the mean.
		q.Strategy = Knuth
	}
	return q
}

// disguise reorders and recolors an opening, so that a codemaker cannot learn which secrets take
// the bot longest.
func (b Bot) disguise(opening mastermind.Code, r *rand.Rand) mastermind.Code {
	colors, code := r.Perm(b.Settings.Colors), make(mastermind.Code, len(opening))
	for peg, from := range r.Perm(len(opening)) {
		code[peg] = colors[opening[from]]
	}
	return code
}

func (b Bot) forgetfully(ctx context.Context, rows []mastermind.Row, r *rand.Rand) (mastermind.Code, error) {
	const remembered = 2
	left, err := deduce(ctx, b.Settings.Shape, rows[max(0, len(rows)-remembered):])
	if err != nil {
		return nil, err
	}
	// The secret is among these codes and has not been guessed, so one of them is new.
	start := r.IntN(left.known())
	var guess mastermind.Code
	for i := range left.known() {
		guess = left.space.Unpack(left.nth((start + i) % left.known()))
		if !slices.ContainsFunc(rows, func(row mastermind.Row) bool { return slices.Equal(row.Guess, guess) }) {
			break
		}
	}
	return guess, nil
}

func (k *knowledge) draw(r *rand.Rand) tally.Code { return k.nth(r.IntN(k.known())) }

func (k *knowledge) mostTelling(ctx context.Context, r *rand.Rand) tally.Code {
	const considered = 3
	secrets := k.sample(ctx, efforts[Quick].sample)
	estimate := strategy.Estimate(len(secrets))
	best := rated{flaw: math.MaxInt}
	for range considered {
		next := rated{guess: k.draw(r)}
		for _, size := range k.space.Sizes(secrets, next.guess) {
			next.flaw += tally.Weight(estimate, size)
		}
		if next.flaw < best.flaw {
			best = next
		}
	}
	return best.guess
}

// PlayOut draws a secret, and has one bot break it or two duel for it. It returns the final board.
func PlayOut(ctx context.Context, settings mastermind.Settings, seed chance.Seed, seats ...engine.Level) ([]mastermind.Row, error) {
	secret := settings.SecretOf(seed)
	var rows []mastermind.Row
	for len(rows) < settings.MaxGuesses && !slices.ContainsFunc(rows, mastermind.Row.Cracked) {
		bot := Bot{Level: seats[len(rows)%len(seats)], Settings: settings, Duel: len(seats) > 1, Seed: seed}
		guess, err := bot.Guess(ctx, rows)
		if err != nil {
			return nil, err
		}
		rows = append(rows, mastermind.Row{Guess: guess, Feedback: mastermind.Judge(secret, guess)})
	}
	return rows, nil
}
