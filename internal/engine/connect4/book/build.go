package book

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// Plan says what a book holds.
type Plan struct {
	// Size is the board, of at most 7 × 6.
	Size connect4.Size
	// LineStones is the most stones with which the perfect player has a move in the book.
	LineStones int
	// ScoreStones is the most stones, up to 12, with which every position has its score in the book.
	ScoreStones int
}

// Shipped is the plan of the embedded book.
var Shipped = Plan{Size: connect4.Standard, LineStones: 13, ScoreStones: 12}

// quickWin ends a line: a win within so many moves is found in about a millisecond.
const quickWin = 8

// Progress is how far a Builder is with one stage of its work.
type Progress struct {
	Stage       string
	Done, Total int
	// Nodes is the solver's work in all stages since the builder was made.
	Nodes int64
}

// Builder adds to a book what a plan asks for and the book lacks. Book and Progress may be called
// while it runs.
type Builder struct {
	plan    Plan
	solver  *solver.Solver
	threads int
	draft   *draft

	mu       sync.Mutex
	progress Progress
}

// NewBuilder returns a builder that goes on from a book, which may be Empty.
func NewBuilder(plan Plan, from *Book, s *solver.Solver, threads int) (*Builder, error) {
	if from.Reach(plan.Size) != plan.ScoreStones {
		return nil, fmt.Errorf("the book is for scores up to %d stones on %v, not %d on %v",
			from.index.stones, from.index.size, plan.ScoreStones, plan.Size)
	}
	return &Builder{plan: plan, solver: s, threads: threads, draft: newDraft(from)}, nil
}

// Run builds the lines and then the scores. If ctx ends first it returns its error, and Book has
// everything that was finished or follows from that.
func (b *Builder) Run(ctx context.Context) error {
	// The player's turns with so many stones and with one more: it may move first or second.
	root := connect4.Empty(b.plan.Size)
	turns, nextTurns := []connect4.Position{root}, children(root)
	for stones := 0; stones <= b.plan.LineStones && ctx.Err() == nil; stones++ {
		b.findMoves(ctx, stones, turns)
		var later []connect4.Position
		if stones+2 <= b.plan.LineStones && ctx.Err() == nil {
			later = b.replies(turns)
		}
		turns, nextTurns = nextTurns, later
	}
	if ctx.Err() == nil {
		b.findScores(ctx)
		b.deduceScores()
	}
	return ctx.Err()
}

func (b *Builder) findMoves(ctx context.Context, stones int, turns []connect4.Position) {
	known := b.Book()
	lacks := func(position connect4.Position) bool {
		e, _ := known.line(position)
		return e.column == 0
	}
	b.stage(ctx, fmt.Sprintf("lines at %d stones", stones), slices.Values(turns), lacks,
		func(position connect4.Position, threads int) (int, solver.Result) {
			return b.solver.BestMove(ctx, position, solver.Options{Threads: threads, Book: known})
		})
}

// replies returns the player's next turns, and enters the opponent's turns that lie between.
func (b *Builder) replies(turns []connect4.Position) []connect4.Position {
	var between []connect4.Position
	for _, position := range turns {
		e, _ := b.draft.line(position)
		if next, goesOn := e.follow(position); goesOn {
			b.draft.add(next, entry{score: -e.score})
			between = append(between, next)
		}
	}
	return children(between...)
}

// follow returns the position after an entry's move, and whether a line goes on from there.
func (e entry) follow(position connect4.Position) (next connect4.Position, goesOn bool) {
	next = position.After(e.column)
	return next, !next.Over() && (e.score <= 0 || position.MovesToWin(e.score) > quickWin)
}

// findScores searches only the last layer, from which the others follow.
func (b *Builder) findScores(ctx context.Context) {
	last := func(yield func(connect4.Position) bool) {
		for position := range b.draft.index.positions(b.plan.ScoreStones) {
			if position.Stones() == b.plan.ScoreStones && !yield(position) {
				return
			}
		}
	}
	b.stage(ctx, fmt.Sprintf("scores at %d stones", b.plan.ScoreStones), last, b.lacksScore,
		func(position connect4.Position, threads int) (int, solver.Result) {
			return 0, b.solver.Solve(ctx, position, solver.Options{Threads: threads})
		})
}

// deduceScores adds every score that follows from those of the position's children.
func (b *Builder) deduceScores() {
	for position := range b.draft.index.positions(b.plan.ScoreStones - 1) {
		if !b.lacksScore(position) {
			continue
		}
		if score, proved := bestKnown(b.draft, position); proved {
			b.draft.add(position, entry{score: score})
		}
	}
}

func (b *Builder) lacksScore(position connect4.Position) bool {
	_, ok := b.draft.Score(position)
	return !ok
}

// stage searches those of the positions that lack something, and enters what it finds.
func (b *Builder) stage(
	ctx context.Context, name string, positions iter.Seq[connect4.Position], lacks func(connect4.Position) bool,
	search func(position connect4.Position, threads int) (column int, result solver.Result),
) {
	total, missing := 0, 0
	for position := range positions {
		if total++; lacks(position) {
			missing++
		}
	}
	b.mu.Lock()
	b.progress.Stage, b.progress.Done, b.progress.Total = name, total-missing, total
	b.mu.Unlock()

	inParallel(ctx, b.threads, total, positions, func(position connect4.Position) {
		if !lacks(position) {
			return
		}
		column, result := search(position, b.threads/missing)
		if !result.Exact() {
			return
		}
		b.draft.add(position, entry{score: result.Min, column: column})
		b.mu.Lock()
		defer b.mu.Unlock()
		b.progress.Done++
		b.progress.Nodes += result.Nodes
	})
}

// Progress reports on the stage in hand.
func (b *Builder) Progress() Progress {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.progress
}

// Book returns everything that is known so far.
func (b *Builder) Book() *Book { return b.draft.book() }
