package aidev

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/numbers"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// levelMatches are the settings of matches between neighbouring levels.
type levelMatches struct {
	replica       *replica
	columns, rows int
	games         int
	timeLimit     time.Duration
}

func levelsCommand(r *replica) *cobra.Command {
	m := levelMatches{replica: r}
	cmd := &cobra.Command{
		Use:     "levels [LEVEL...]",
		Short:   "Play each level against the one below it, with sides alternating",
		Example: "  parlor-dev connect4-ai levels\n  parlor-dev connect4-ai levels --columns 9 --games 20 --time-limit 100ms perfect",
		RunE: r.connected(func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				names = []string{"classic", "medium", "hard", "perfect"}
			}
			for _, name := range names {
				if err := m.run(cmd, name); err != nil {
					return err
				}
			}
			return nil
		}),
	}
	cmd.Flags().IntVar(&m.columns, "columns", connect4.Standard.Columns, "columns of the board")
	cmd.Flags().IntVar(&m.rows, "rows", 0, "rows of the board (default: one fewer than columns)")
	cmd.Flags().IntVar(&m.games, "games", 400, "games in each match")
	cmd.Flags().DurationVar(&m.timeLimit, "time-limit", 2*time.Second, "search time for one move of perfect")
	return cmd
}

func (m levelMatches) run(cmd *cobra.Command, name string) error {
	size, err := connect4.NewSize(m.columns, m.rows)
	if err != nil {
		return err
	}
	level, err := engine.ParseLevel(name)
	if err != nil {
		return err
	}
	if level == engine.Beginner {
		return fmt.Errorf("there is no level below %s", level)
	}
	var result tally
	progress := batch.NewProgress(cmd, "games", m.games)
	for game := range m.games {
		if err := result.play(cmd.Context(), size, alternate(game), m.player(level, game), m.player(level-1, game)); err != nil {
			return err
		}
		progress.Add(1)
	}
	progress.Clear()
	fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s against %s\t%s\n", size, level, level-1, result)
	return nil
}

func (m levelMatches) player(level engine.Level, game int) player {
	return func(ctx context.Context, position connect4.Position, moves []int) (int, error) {
		reply, err := m.replica.ChooseMove(ctx, &connect4aiv1.ChooseMoveRequest{
			Columns:   new(int32(position.Size().Columns)),
			Rows:      new(int32(position.Size().Rows)),
			Moves:     numbers.Int32s(moves),
			Level:     matchv1.Level(level), // both are numbered from 1, weakest first
			Seed:      new(int64(game)),
			TimeLimit: durationpb.New(m.timeLimit),
		})
		return int(reply.GetColumn()), err
	}
}
