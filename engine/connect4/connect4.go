// Package connect4 referees, solves, plays and grades Connect 4 on any board. Columns are numbered
// from 1. Black has seat 0 and moves first, and red has seat 1.
package connect4

import (
	"context"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/analysis"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/bot"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
	"github.com/parlor/parlor/internal/engine/referee"
)

// Game is a board and the moves made on it. It is for one goroutine at a time.
type Game struct{ game connect4.Game }

// NewGame returns a game after some moves. Columns and rows are each 4 to 12, with columns × (rows + 1)
// at most 128. Zero asks for the default: 7 columns, and one row fewer than there are columns.
func NewGame(columns, rows int, moves ...int) (*Game, error) {
	size, err := connect4.NewSize(columns, rows)
	if err != nil {
		return nil, err
	}
	game, err := connect4.NewGame(size, slices.Clone(moves))
	if err != nil {
		return nil, err
	}
	return &Game{game}, nil
}

// Drop makes a move for the side whose turn it is. A refusal changes nothing.
func (g *Game) Drop(column int) error { return g.game.Apply(connect4.Drop(column)) }

// LegalMoves returns the open columns from the left, or none once the game is over.
func (g *Game) LegalMoves() []int { return g.game.Position().OpenColumns() }

// Moves returns every column played, from the empty board on.
func (g *Game) Moves() []int { return slices.Clone(g.game.Moves) }

// Status says whose turn it is, or how the game has ended.
func (g *Game) Status() engine.Status { return g.game.Status() }

// String draws the board from the top row down, with B, R and a dot.
func (g *Game) String() string { return g.game.Position().String() }

// Score bounds what the side to move gets with best play: 0 for a draw, and for a win the more the
// sooner it comes, 1 being a win with the last disc. A loss is the negative of the opponent's win.
// Min and Max are equal unless the search was cut short.
type Score struct{ Min, Max int }

// Evaluation is the mover's score after playing in a column.
type Evaluation struct {
	Column int
	Score
}

// Solver searches on the calling goroutine, with the opening book of the 7 × 6 board. It is safe for
// concurrent use, and all its searches share what they prove. A large board can take longer than
// anybody will wait, so give the context a deadline there.
type Solver struct {
	solver  *solver.Solver
	options solver.Options
}

// NewSolver returns a solver whose table takes a number of MiB, and at least 4. The server's has 256.
func NewSolver(tableMiB int) *Solver {
	return &Solver{solver.New(tableMiB << 20), solver.Options{Book: book.Default()}}
}

// Solve returns the score for the side to move, or what is proved of it when ctx ends.
func (s *Solver) Solve(ctx context.Context, g *Game) Score {
	result := s.solver.Solve(ctx, g.game.Position(), s.options)
	return Score{result.Min, result.Max}
}

// Analyze scores each open column, from the left.
func (s *Solver) Analyze(ctx context.Context, g *Game) (evaluations []Evaluation) {
	for _, column := range g.LegalMoves() {
		reply := s.solver.Solve(ctx, g.game.Position().After(column), s.options)
		evaluations = append(evaluations, Evaluation{column, Score{-reply.Max, -reply.Min}})
	}
	return evaluations
}

// BotMove returns the column that a bot would play: the same as the API's ChooseMove gives for that
// seed. Only engine.Perfect heeds ctx; when that ends, it plays the best move that it has found.
func (s *Solver) BotMove(ctx context.Context, g *Game, level engine.Level, seed int64) (int, error) {
	if g.Status().Over {
		return 0, referee.ErrOver
	} else if err := level.Validate(); err != nil {
		return 0, err
	}
	return bot.Player{Solver: s.solver, Options: s.options}.Choose(ctx, g.game.Position(), level, chance.FromInt(seed)).Column, nil
}

// Grade sets a move beside the best one.
type Grade struct {
	// Regret is 0 for an optimal move, 1 for turning a win into a loss, 0.5 for a step down to or from a
	// draw, and under 0.1 for a slower win or a quicker loss.
	Regret float64
	// Best is an optimal column, or 0 if none was proved to be.
	Best int
	// Exact says that Regret is proved and Best optimal. Otherwise Regret is the least that it can be.
	Exact bool
}

// GradeMove grades a move that the side to move has yet to make, as the API's reviews do. When ctx ends,
// it returns what is proved by then.
func (s *Solver) GradeMove(ctx context.Context, g *Game, column int) (Grade, error) {
	if g.Status().Over {
		return Grade{}, referee.ErrOver
	} else if _, err := g.game.Position().Play(column); err != nil {
		return Grade{}, err
	}
	analyst := analysis.Analyst{Solver: s.solver, Options: s.options}
	judged := analyst.Grade(ctx, g.game.Position(), []int{column})[0]
	regret, exact := judged.Regret()
	return Grade{regret, judged.Best.Column, exact}, nil
}
