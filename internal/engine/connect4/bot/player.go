// Package bot chooses Connect 4 moves at five levels, on every board size.
//
//   - Beginner sees only lines of three, and not all of them.
//   - Classic wins, blocks and makes threats by a fixed rule, and otherwise plays at random.
//   - Medium looks a few moves ahead, and has strong whims.
//   - Hard searches much further, and has slight whims.
//   - Perfect plays a best move whenever it can prove one in time.
//
// The four weaker levels never look at the clock or at anything shared, so their moves follow from
// the position and the seed alone. The perfect level ignores the seed, and repeats its moves wherever
// it has the time to prove them.
package bot

import (
	"context"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/lookahead"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// Move is a bot's choice.
type Move struct {
	Column int
	// Exact says that no column is better.
	Exact bool
	// Min and Max are what is proved of the column's score.
	Min, Max int
	// Nodes is the solver's work.
	Nodes int64
}

// Player plays at every level. Only Perfect needs its fields.
type Player struct {
	Solver  *solver.Solver
	Options solver.Options
}

// Glance returns the move in an unfinished position if it takes next to no work, as it does in the
// book and at the weakest levels.
func (p Player) Glance(position connect4.Position, level engine.Level, seed chance.Seed) (Move, bool) {
	switch level {
	case engine.Hard:
		return Move{}, false
	case engine.Perfect:
		const glanceNodes = 100
		p.Options = solver.Options{Book: p.Options.Book, NodeLimit: glanceNodes}
		return p.provedMove(context.Background(), position)
	default:
		return guess(position, fallibleMove(position, level, seed)), true
	}
}

// Choose returns the move in an unfinished position. Only Perfect heeds ctx: by its deadline it
// answers with the best move that it has found.
func (p Player) Choose(ctx context.Context, position connect4.Position, level engine.Level, seed chance.Seed) Move {
	if level != engine.Perfect {
		return guess(position, fallibleMove(position, level, seed))
	}
	proofCtx, cancel := timeToProve(ctx, position)
	defer cancel()
	proved, _ := p.provedMove(proofCtx, position)
	if proved.Exact || proved.Min >= 0 {
		return proved // a sure draw is worth more than a hunch
	}
	column := lookahead.Choose(ctx, position, allCandidates(position), 0)
	if column == proved.Column {
		return proved
	}
	move := guess(position, column)
	move.Max, move.Nodes = proved.Max, proved.Nodes
	return move
}

// timeToProve keeps part of the time back for a guess: most of it while the board is so empty that
// only a quick win could be proved.
func timeToProve(ctx context.Context, position connect4.Position) (context.Context, context.CancelFunc) {
	const solvableCells = 44
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	percent := time.Duration(85)
	if position.Size().Cells()-position.Stones() > solvableCells {
		percent = 15
	}
	return context.WithTimeout(ctx, time.Until(deadline)*percent/100)
}

// provedMove reports whether the move is final: the one that any longer search would give too.
func (p Player) provedMove(ctx context.Context, position connect4.Position) (move Move, final bool) {
	column, result := p.Solver.BestMove(ctx, position, p.Options)
	move = Move{Column: column, Exact: result.Exact(), Min: result.Min, Max: result.Max, Nodes: result.Nodes}
	// An urgent move is best even if its score is unknown, or every move loses at once.
	if urgent := urgentMove(position); urgent != 0 {
		move.Column, move.Exact = urgent, true
		return move, true
	}
	if !move.Exact || p.inBook(position) {
		return move, move.Exact
	}
	return p.mostCentral(ctx, position, move)
}

func (p Player) inBook(position connect4.Position) (found bool) {
	if p.Options.Book != nil {
		_, _, found = p.Options.Book.Move(position)
	}
	return found
}

// mostCentral trades a best move for the most central one that is as good. Which of them a search
// finds depends on what others left in the table, and a seeded game or a daily puzzle must not.
func (p Player) mostCentral(ctx context.Context, position connect4.Position, best Move) (move Move, final bool) {
	for _, column := range openCentreFirst(position) {
		if column == best.Column {
			break
		}
		reply := p.Solver.AtLeast(ctx, position.After(column), 1-best.Min, p.Options)
		best.Nodes += reply.Nodes
		if reply.Max <= -best.Min {
			best.Column = column
			break
		}
		if reply.Min <= -best.Min {
			return best, false
		}
	}
	return best, true
}

func guess(position connect4.Position, column int) Move {
	lowest, highest := position.ScoreRange()
	return Move{Column: column, Min: lowest, Max: highest}
}
