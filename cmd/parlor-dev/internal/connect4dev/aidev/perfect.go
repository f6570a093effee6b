package aidev

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/bot"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
	"github.com/parlor/parlor/internal/numbers"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

func perfectCommand(r *replica) *cobra.Command {
	var games int
	cmd := &cobra.Command{
		Use:   "perfect",
		Short: "Time and check every move of the perfect level on 7 x 6",
		Long: `Plays perfect as each side against four opponents in turn: random, medium, hard, and one that
picks at random among the best columns. A second solver with its own table checks that no move
lowers the score. It fails if one does, or if perfect moves first and does not win.`,
		Example: "  parlor-dev connect4-ai perfect --games 1000",
		Args:    cobra.NoArgs,
		RunE: r.connected(func(cmd *cobra.Command, _ []string) error {
			t := trial{replica: r, referee: newReferee()}
			progress := batch.NewProgress(cmd, "games", games)
			for game := range games {
				color := alternate(game)
				opponent := t.referee.opponent(game/2, chance.FromInt(int64(game)))
				if err := t.results[color].play(cmd.Context(), connect4.Standard, color, t.perfect, opponent); err != nil {
					return err
				}
				progress.Add(1)
			}
			progress.Clear()
			return t.report(cmd.OutOrStdout())
		}),
	}
	cmd.Flags().IntVar(&games, "games", 1000, "games to play")
	return cmd
}

// trial is the record of the perfect level's games.
type trial struct {
	replica  *replica
	referee  referee
	results  [connect4.Red + 1]tally
	times    timing.Samples
	inexact  int
	mistakes []string
}

func (t *trial) perfect(ctx context.Context, position connect4.Position, moves []int) (int, error) {
	request := &connect4aiv1.ChooseMoveRequest{Moves: numbers.Int32s(moves), Level: matchv1.Level_LEVEL_PERFECT}
	start := time.Now()
	reply, err := t.replica.ChooseMove(ctx, request)
	if err != nil {
		return 0, err
	}
	t.times.Since(start)
	column := int(reply.GetColumn())
	if !reply.GetExact() {
		t.inexact++
	}
	if position.CanPlay(column) && !t.referee.isBest(ctx, position, column) {
		t.mistakes = append(t.mistakes, fmt.Sprintf("column %d after %s", column, connect4.FormatMoves(moves)))
	}
	return column, nil
}

func (t *trial) report(out io.Writer) error {
	first := t.results[connect4.Black]
	fmt.Fprintf(out, "moving first\t%s\nmoving second\t%s\n", first, t.results[connect4.Red])
	fmt.Fprintf(out, "moves\t%d, of which %d not exact and %d not best\n", len(t.times), t.inexact, len(t.mistakes))
	fmt.Fprintf(out, "latency\t%s\n", t.times)
	for _, mistake := range t.mistakes {
		fmt.Fprintf(out, "not best\t%s\n", mistake)
	}
	if len(t.mistakes) > 0 || first.draws+first.losses > 0 {
		return errors.New("the perfect level did not play perfectly")
	}
	return nil
}

// referee has its own table, so that its searches do not warm the replica's.
type referee struct {
	solver  *solver.Solver
	options solver.Options
}

func newReferee() referee {
	return referee{solver: solver.New(256 << 20), options: solver.Options{Book: book.Default()}}
}

func (r referee) isBest(ctx context.Context, position connect4.Position, column int) bool {
	score := r.solver.Solve(ctx, position, r.options).Min
	return r.solver.AtLeast(ctx, position.After(column), 1-score, r.options).Max <= -score
}

// opponent returns the n-th opponent of the rotation.
func (r referee) opponent(n int, seed chance.Seed) player {
	random := seed.Rand()
	return func(ctx context.Context, position connect4.Position, _ []int) (int, error) {
		open := position.OpenColumns()
		random.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
		switch n % 4 {
		case 0:
			return open[0], nil
		case 1:
			return bot.Player{}.Choose(ctx, position, engine.Medium, seed).Column, nil
		case 2:
			return bot.Player{}.Choose(ctx, position, engine.Hard, seed).Column, nil
		}
		for _, column := range open {
			if r.isBest(ctx, position, column) {
				return column, nil
			}
		}
		return 0, errors.Join(errors.New("no column reaches the position's score"), ctx.Err())
	}
}
