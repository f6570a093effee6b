package loaddev

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
)

// gamesEach gives every user one full page.
const gamesEach = 50

func storedCommand(o *options) *cobra.Command {
	var few, many int
	cmd := &cobra.Command{
		Use:     "stored",
		Short:   "Compare a move and a page of a list on a small store and on a large one",
		Example: "  parlor-dev load stored --many 100000",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if min(few, many) < 2*o.callers {
				return errors.New("--few and --many must be at least twice --callers")
			}
			var trials []*trial
			var warmUps []func() error
			for _, count := range []int{few, many} {
				s, err := startServer(cmd.Context(), o)
				if err != nil {
					return err
				}
				defer s.stop()
				cmd.PrintErrf("storing %d games\n", count)
				games, err := s.newGames(cmd.Context(), count, gamesEach)
				if err != nil {
					return err
				}
				trials = append(trials, s.storedTrials(games)...)
				// Listing every game brings back what the system has dropped from its cache meanwhile.
				warmUps = append(warmUps, func() error {
					return each(cmd.Context(), count/gamesEach, o.callers, func(ctx context.Context, i int) error { return s.list(ctx, userName(i)) })
				})
			}
			for _, warmUp := range slices.Backward(warmUps) {
				if err := warmUp(); err != nil {
					return err
				}
			}
			if err := race(cmd.Context(), o, trials...); err != nil {
				return err
			}
			table := timing.NewTable(cmd.OutOrStdout(), "call\ta second\tp50\tp99\ttime against the small store")
			for i, t := range trials {
				fmt.Fprintf(table, "%v\t%.2f\n", t, trials[i%(len(trials)/2)].rate()/t.rate())
			}
			return table.Flush()
		},
	}
	cmd.Flags().IntVar(&few, "few", 10_000, "games in the small store")
	cmd.Flags().IntVar(&many, "many", 1_000_000, "games in the large store")
	return cmd
}

func (s *server) list(ctx context.Context, user string) error {
	_, err := connect4v1.NewConnect4ServiceClient(s.conn).ListGames(client.AsPlayer(ctx, user), &connect4v1.ListGamesRequest{})
	return err
}

// storedTrials play new games through, and also move in and list games from all over the store,
// where no cache of the server's helps.
func (s *server) storedTrials(games []game) []*trial {
	rand.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	var made atomic.Int64
	move := func(ctx context.Context, _ int) error {
		n := int(made.Add(1) - 1)
		if n/len(games) >= len(quietGame) {
			return errors.New("the games are played out; store more, or measure for less time")
		}
		return s.drop(ctx, games[n%len(games)], n/len(games))
	}
	list := func(ctx context.Context, _ int) error { return s.list(ctx, games[rand.IntN(len(games))].user) }
	return []*trial{
		{name: fmt.Sprintf("move in a game being played, %d stored", len(games)), call: s.playing(s.drop)},
		{name: fmt.Sprintf("move in any game, %d stored", len(games)), call: move},
		{name: fmt.Sprintf("list, %d stored", len(games)), call: list},
	}
}
