package masterminddev

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/mastermindcmd"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
)

func newLadder() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "bots",
		Short:   "Play each level alone, and in duels against the classic level",
		Example: "  parlor-dev mastermind bench bots --preset classic --games 2000",
		Args:    cobra.NoArgs,
	}
	readShape := mastermindcmd.ShapeFlags(cmd)
	games := cmd.Flags().Uint("games", 1000, "games of each kind for each level")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		shape, err := readShape()
		if err != nil {
			return err
		}
		settings := mastermind.Settings{Shape: shape, MaxGuesses: mastermind.MaxGuesses}
		for level := engine.Beginner; level <= engine.Perfect; level++ {
			guesses, wins, err := playLevel(cmd.Context(), settings, level, max(int(*games), 1))
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s\t%.2f guesses alone\t%.1f%% of duels won\n", level, guesses, 100*wins)
		}
		return nil
	}
	return cmd
}

// playLevel returns a level's mean guesses alone, and its share of wins in duels, half of which it opens.
func playLevel(ctx context.Context, settings mastermind.Settings, level engine.Level, games int) (guesses, wins float64, err error) {
	for game := range games {
		seed := chance.FromInt(int64(game))
		alone, err := breaker.PlayOut(ctx, settings, seed, level)
		if err != nil {
			return 0, 0, err
		}
		seats := []engine.Level{engine.Classic, engine.Classic}
		seats[game%2] = level
		duel, err := breaker.PlayOut(ctx, settings, seed, seats...)
		if err != nil {
			return 0, 0, err
		}
		guesses += float64(len(alone))
		if last := len(duel) - 1; duel[last].Cracked() && last%2 == game%2 {
			wins++
		}
	}
	return guesses / float64(games), wins / float64(games), nil
}
