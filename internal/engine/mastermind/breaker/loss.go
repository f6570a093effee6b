package breaker

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/strategy"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// Loss is what a guess gives away beside the best one. Every code that fits the earlier rows counts
// alike, so the secret and the guess's own reply play no part. Rows are taken to be unlimited.
type Loss struct {
	// Regret is the expected number of guesses lost, if play is optimal afterwards. It is 0 for an
	// optimal guess, and 1 for one that tells nothing: none loses more, since its reply can be ignored.
	Regret float64
	// Least and Most are proved bounds. Where they differ, Regret is an estimate between them.
	Least, Most float64
	// Best is the best guess found.
	Best mastermind.Code
	// Exact says that Regret is proved, and Best optimal.
	Exact bool
}

// GradeGuess grades a guess that is to follow some rows, as a Careful review would. Its search is
// bounded by work, so the same arguments give the same loss on any machine. It fails if the context
// ends, since a hurried grade could not be repeated.
func GradeGuess(ctx context.Context, shape mastermind.Shape, rows []mastermind.Row, guess mastermind.Code) (Loss, error) {
	left, err := deduce(ctx, shape, rows)
	if err != nil {
		return Loss{}, err
	}
	if err := shape.Check(guess); err != nil {
		return Loss{}, err
	}
	loss, _ := left.grade(ctx, rows, tally.Pack(guess), Careful)
	if err := ctx.Err(); err != nil {
		return Loss{}, err
	}
	return loss, nil
}

// grade also reports whether the best guess is proved, which it can be while the loss is not.
func (k *knowledge) grade(ctx context.Context, rows []mastermind.Row, guess tally.Code, effort Effort) (Loss, bool) {
	secrets := k.sample(ctx, efforts[effort].sample)
	var best, played strategy.Value
	if k.census == nil {
		searcher := strategy.NewSearcher(ctx, k.space)
		searcher.LimitWork(efforts[effort].scores)
		best, played = searcher.Appraise(k.position, rows, guess)
	} else {
		choice, _ := k.choose(ctx, Question{Shape: k.space.Shape, Rows: rows, Effort: effort})
		if k.estimated || len(secrets) < k.count {
			return k.gradeSample(secrets, rows, choice, guess), false
		}
		best, played = strategy.GlanceAfter(k.space, secrets, choice), strategy.GlanceAfter(k.space, secrets, guess)
		best.Floor = strategy.Glance(k.space, secrets).Floor
	}
	return k.compare(secrets, best, played)
}

// compare turns the values of the position and of one guess in it into that guess's loss.
func (k *knowledge) compare(secrets []tally.Code, best, played strategy.Value) (loss Loss, bestProved bool) {
	switch {
	case played.Ceiling < best.Ceiling && (best.Found() || played.Ceiling == best.Floor):
		best.Ceiling, best.Guess = played.Ceiling, played.Guess
	case played.Guess == best.Guess:
		played.Ceiling = min(played.Ceiling, best.Ceiling)
	}
	perSecret := func(guesses int) float64 { return min(1, max(0, float64(guesses)/float64(len(secrets)))) }
	loss = Loss{
		Least: perSecret(played.Floor - best.Ceiling),
		Most:  perSecret(played.Ceiling - best.Floor),
		Best:  k.space.Unpack(best.Guess),
	}
	sizes := k.space.Sizes(secrets, played.Guess)
	if slices.Contains(sizes[:k.space.Win], len(secrets)) {
		loss.Least, loss.Most = 1, 1
	}
	regret := perSecret(played.Ceiling - best.Ceiling)
	if !best.Found() || !played.Found() {
		regret = k.roughRegret(secrets, best.Guess, played.Guess)
	}
	loss.Regret = min(loss.Most, max(loss.Least, regret))
	loss.Exact = best.Proved() && loss.Least == loss.Most
	return loss, best.Proved()
}

// gradeSample grades by some of the codes left, which proves nothing unless the guess is a repeat.
func (k *knowledge) gradeSample(sample []tally.Code, rows []mastermind.Row, best, guess tally.Code) Loss {
	loss := Loss{Regret: k.roughRegret(sample, best, guess), Most: 1, Best: k.space.Unpack(best)}
	if slices.ContainsFunc(rows, func(row mastermind.Row) bool { return tally.Pack(row.Guess) == guess }) {
		loss.Regret, loss.Least = 1, 1
	}
	return loss
}

// roughRegret goes by the sizes of the parts alone. It places a guess between the best one, at 0, and
// one that leaves all the secrets together, at 1.
func (k *knowledge) roughRegret(secrets []tally.Code, best, guess tally.Code) float64 {
	estimate := strategy.Estimate(len(secrets))
	weigh := func(guess tally.Code) (weight int) {
		sizes := k.space.Sizes(secrets, guess)
		for _, size := range sizes[:k.space.Win] {
			weight += tally.Weight(estimate, size)
		}
		return weight
	}
	least, most := weigh(best), tally.Weight(estimate, len(secrets))
	return max(0, float64(weigh(guess)-least)/float64(max(1, most-least)))
}
