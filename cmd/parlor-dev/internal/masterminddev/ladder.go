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
	return forEachLevel(&cobra.Command{
		Use:     "bots",
		Short:   "Play each level alone, and in duels against the classic level",
		Example: "  parlor-dev mastermind bench bots --preset classic --games 2000",
	}, 1000, playLevel)
}

// A levelMeasure plays so many games at one level, and returns its figures in words.
type levelMeasure func(ctx context.Context, settings mastermind.Settings, level engine.Level, games int) (string, error)

// forEachLevel makes cmd print a line of figures for each level of bot.
func forEachLevel(cmd *cobra.Command, usualGames uint, measure levelMeasure) *cobra.Command {
	readShape := mastermindcmd.ShapeFlags(cmd)
	games := cmd.Flags().Uint("games", usualGames, "games of each kind for each level")
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		shape, err := readShape()
		if err != nil {
			return err
		}
		settings := mastermind.Settings{Shape: shape, MaxGuesses: mastermind.MaxGuesses}
		for level := engine.Beginner; level <= engine.Perfect; level++ {
			figures, err := measure(cmd.Context(), settings, level, max(int(*games), 1))
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\n", level, figures)
		}
		return nil
	}
	return cmd
}

// playLevel gives a level's mean guesses alone, and its share of wins in duels, half of which it opens.
func playLevel(ctx context.Context, settings mastermind.Settings, level engine.Level, games int) (string, error) {
	var guesses, wins float64
	for game := range games {
		seed := chance.FromInt(int64(game))
		alone, err := breaker.PlayOut(ctx, settings, seed, level)
		if err != nil {
			return "", err
		}
		seats := []engine.Level{engine.Classic, engine.Classic}
		seats[game%2] = level
		duel, err := breaker.PlayOut(ctx, settings, seed, seats...)
		if err != nil {
			return "", err
		}
		guesses += float64(len(alone))
		if last := len(duel) - 1; duel[last].Cracked() && last%2 == game%2 {
			wins++
		}
	}
	return fmt.Sprintf("%.2f guesses alone\t%.1f%% of duels won", guesses/float64(games), 100*wins/float64(games)), nil
}
