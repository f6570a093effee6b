package masterminddev

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
)

func newReview() *cobra.Command {
	return forEachLevel(&cobra.Command{
		Use:   "review",
		Short: "Time reviews of each level's games, and count the exact grades",
		Long: `Time reviews of each level's games, and count the exact grades. Each game is also given a
review without losses, which only suggests a guess for each row, as the first release did.`,
		Example: "  parlor-dev mastermind bench review --preset classic --games 200",
	}, 100, reviewLevel)
}

func reviewLevel(ctx context.Context, settings mastermind.Settings, level engine.Level, games int) (string, error) {
	var reviews reviewTally
	for game := range int64(games) {
		rows, err := breaker.PlayOut(ctx, settings, chance.FromInt(game), level)
		if err != nil {
			return "", err
		}
		if err := reviews.add(ctx, settings.Shape, rows); err != nil {
			return "", err
		}
	}
	return reviews.String(), nil
}

// reviewTally sums up the reviews of some games.
type reviewTally struct {
	times         timing.Samples
	with, without time.Duration
	grades, exact int
	regret        float64
}

func (r *reviewTally) add(ctx context.Context, shape mastermind.Shape, rows []mastermind.Row) error {
	began := time.Now()
	grades, err := breaker.Review(ctx, shape, rows, breaker.Careful)
	if err != nil {
		return err
	}
	took := time.Since(began)
	r.with, r.times = r.with+took, append(r.times, took)
	for _, grade := range grades {
		r.grades++
		r.regret += grade.Loss.Regret
		if grade.Loss.Exact {
			r.exact++
		}
	}

	began = time.Now()
	for i := range rows {
		if _, err := breaker.Suggest(ctx, breaker.Question{Shape: shape, Rows: rows[:i], Effort: breaker.Careful}); err != nil {
			return err
		}
	}
	r.without += time.Since(began)
	return nil
}

func (r reviewTally) String() string {
	const tick = 10 * time.Microsecond
	games := time.Duration(len(r.times))
	return fmt.Sprintf("mean %v\tmax %v\twithout losses %v\t%.1fx as fast\t%.1f%% exact\tmean regret %.4f",
		(r.with / games).Round(tick), r.times.At(100).Round(tick), (r.without / games).Round(tick),
		r.without.Seconds()/r.with.Seconds(), 100*float64(r.exact)/float64(r.grades), r.regret/float64(r.grades))
}
