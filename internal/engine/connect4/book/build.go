package book

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// Plan says what a book holds.
type Plan struct {
	// Root is an unfinished 7 × 6 position from which the rest arise.
	Root connect4.Position
	// LineStones is the most stones with which the perfect player has a move in the book.
	LineStones int
	// ScoreStones is the most stones with which every position has its score in the book.
	ScoreStones int
}

// Shipped is the plan of the embedded book.
var Shipped = Plan{Root: connect4.Empty(connect4.Standard), LineStones: 13, ScoreStones: 8}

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
	layers  [][]connect4.Position // every position from the root to plan.ScoreStones

	mu       sync.Mutex
	progress Progress
}

// NewBuilder returns a builder that goes on from a book, which may be empty.
func NewBuilder(plan Plan, from *Book, s *solver.Solver, threads int) *Builder {
	layers := [][]connect4.Position{{plan.Root}}
	for range plan.ScoreStones - plan.Root.Stones() {
		layers = append(layers, children(layers[len(layers)-1]))
	}
	return &Builder{plan: plan, solver: s, threads: threads, draft: newDraft(from), layers: layers}
}

// Run builds the lines and then the scores. If ctx ends first it returns its error, and Book has
// everything that was finished.
func (b *Builder) Run(ctx context.Context) error {
	// The player's turns with so many stones and with one more: it may move first or second.
	turns, nextTurns := []connect4.Position{b.plan.Root}, children([]connect4.Position{b.plan.Root})
	for stones := b.plan.Root.Stones(); stones <= b.plan.LineStones && ctx.Err() == nil; stones++ {
		b.findMoves(ctx, stones, turns)
		var later []connect4.Position
		if stones+2 <= b.plan.LineStones && ctx.Err() == nil {
			later = b.replies(turns)
		}
		turns, nextTurns = nextTurns, later
	}
	if ctx.Err() == nil {
		b.findScores(ctx)
	}
	return ctx.Err()
}

func (b *Builder) findMoves(ctx context.Context, stones int, turns []connect4.Position) {
	known := b.Book()
	lacks := func(position connect4.Position) bool {
		e, _ := known.find(position)
		return e.column == 0
	}
	b.stage(ctx, fmt.Sprintf("lines at %d stones", stones), turns, lacks,
		func(position connect4.Position, threads int) (int, solver.Result) {
			return b.solver.BestMove(ctx, position, solver.Options{Threads: threads, Book: known})
		})
}

// replies returns the player's next turns, and enters the opponent's turns that lie between.
func (b *Builder) replies(turns []connect4.Position) []connect4.Position {
	var between []connect4.Position
	for _, position := range turns {
		e, _ := b.draft.find(position)
		next := position.After(e.column)
		if next.Over() || e.score > 0 && position.MovesToWin(e.score) <= quickWin {
			continue
		}
		b.draft.add(next, entry{score: -e.score})
		between = append(between, next)
	}
	return children(between)
}

// findScores searches only the last layer. Book deduces the others from it.
func (b *Builder) findScores(ctx context.Context) {
	lacks := func(position connect4.Position) bool {
		_, ok := b.draft.find(position)
		return !ok
	}
	b.stage(ctx, fmt.Sprintf("scores at %d stones", b.plan.ScoreStones), b.layers[len(b.layers)-1], lacks,
		func(position connect4.Position, threads int) (int, solver.Result) {
			return 0, b.solver.Solve(ctx, position, solver.Options{Threads: threads})
		})
}

func (b *Builder) stage(
	ctx context.Context, name string, positions []connect4.Position, lacks func(connect4.Position) bool,
	search func(position connect4.Position, threads int) (column int, result solver.Result),
) {
	missing := slices.DeleteFunc(slices.Clone(positions), func(p connect4.Position) bool { return !lacks(p) })
	b.mu.Lock()
	b.progress.Stage, b.progress.Done, b.progress.Total = name, len(positions)-len(missing), len(positions)
	b.mu.Unlock()

	inParallel(ctx, b.threads, missing, func(position connect4.Position) {
		column, result := search(position, b.threads/len(missing))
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
func (b *Builder) Book() *Book {
	for _, layer := range slices.Backward(b.layers[:len(b.layers)-1]) {
		for _, position := range layer {
			if _, ok := b.draft.find(position); !ok {
				b.draft.deduce(position)
			}
		}
	}
	return b.draft.book()
}
