// Package solver finds the exact score of a Connect 4 position on any board.
//
// A score is found by probes that each ask whether it reaches some target. A probe is a depth-first
// search that plays forced moves without branching, bounds every position by a few rules before
// it looks any deeper, and remembers what it proved in a table that all searches share.
//
// The search (search.go) is written once, over two kinds of board arithmetic: narrow.go for boards
// of up to 8 × 7, which fit a word with a byte for each column, and wide.go for the rest. With
// AVX-512 or AVX2, narrow boards hand whole subtrees to assembly that examines several moves at
// once (vector_amd64.go).
package solver

import (
	"context"
	"runtime"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// Solver is a table of proved bounds, and the searches that use it. It is safe for concurrent use,
// on boards of any mix of sizes.
type Solver struct {
	table  *table
	narrow crew[uint64]
	wide   crew[connect4.Bitboard]
}

// New returns a Solver whose table takes tableBytes, or MinTableBytes if that is more. The memory
// is not touched until a search needs it. With huge pages, a few thousand nodes then touch it all.
func New(tableBytes int) *Solver {
	return NewOn(Paths()[0], tableBytes)
}

// NewOn is New with a choice among Paths.
func NewOn(path Path, tableBytes int) *Solver {
	s := &Solver{table: newTable(max(tableBytes, MinTableBytes))}
	s.narrow.hire = func() *worker[uint64] {
		b := &narrowBoard{table: s.table}
		if path == Plain {
			return &worker[uint64]{board: b, fast: &plainSearch{board: b}}
		}
		return &worker[uint64]{board: b, fast: newVectorSearch(path, b)}
	}
	s.wide.hire = func() *worker[connect4.Bitboard] {
		return &worker[connect4.Bitboard]{board: &wideBoard{table: s.table}}
	}
	return s
}

// Touch claims the memory of one search on a narrow board now, the whole table included, so that a
// benchmark does not time the kernel's supplying it.
func (s *Solver) Touch() {
	s.table.touch()
	w := s.narrow.take(connect4.Standard)
	clear(w.board.(*narrowBoard).near[:])
	s.narrow.release(w)
}

// Options limit and help one call. The zero value is one thread, no limit and no book.
type Options struct {
	// Threads is the most goroutines that search, the caller's included. Only a search that has
	// turned out to be hard starts any.
	Threads int
	// Cores, if set, must lend a core for each goroutine beyond the caller's.
	Cores Lender
	// NodeLimit, if positive, ends the search after about that many positions. How far that gets
	// depends on what earlier calls left in the table.
	NodeLimit int64
	// Book, if set, answers for the positions that it holds, also inside a search.
	Book Book
}

// Lender lends idle cores to a hard search.
type Lender interface {
	// Borrow takes an idle core if there is one, and never waits. The lender cancels loan to get
	// the core back. The search calls giveBack once, when it has left the core.
	Borrow() (loan context.Context, giveBack func(), ok bool)
}

// Book holds answers that were worked out beforehand.
type Book interface {
	// Score returns the exact score of a position.
	Score(position connect4.Position) (score int, ok bool)
	// Move returns a best column and the exact score of a position.
	Move(position connect4.Position) (column, score int, ok bool)
	// Reach returns the most stones with which a search of a board should ask ScoreOfBits, or 0.
	Reach(size connect4.Size) (stones int)
	// ScoreOfBits is Score for the low words of what Position.Bits would return.
	ScoreOfBits(mover, occupied uint64) (score int, ok bool)
}

// Result is what a call proved: the score for the side to move is from Min to Max.
type Result struct {
	Min, Max int
	// Nodes counts the positions whose moves were examined.
	Nodes int64
}

// Exact reports whether the score is known.
func (r Result) Exact() bool { return r.Min == r.Max }

// Solve returns the exact score, or the bounds proved when ctx ends or the node limit is reached.
// A position that is already won scores as a loss for the side that would move.
func (s *Solver) Solve(ctx context.Context, position connect4.Position, options Options) Result {
	if score, ok := knownScore(position, options.Book); ok {
		return Result{Min: score, Max: score}
	}
	lowest, highest := position.ScoreRange()
	_, result := s.run(ctx, position, options, window{lowest, highest})
	return result
}

// AtLeast asks only whether the score reaches target, which costs less than Solve. It does if
// Min >= target, and does not if Max < target; otherwise the search was cut short.
func (s *Solver) AtLeast(ctx context.Context, position connect4.Position, target int, options Options) Result {
	if score, ok := knownScore(position, options.Book); ok {
		return Result{Min: score, Max: score}
	}
	_, result := s.run(ctx, position, options, window{target - 1, target})
	return result
}

// BestMove is Solve with a column that is proved to score at least Min, or 0 if the game is over.
// It plays the book's move where there is one. Which of several equal columns a search finds
// depends on what earlier calls left in the table.
func (s *Solver) BestMove(ctx context.Context, position connect4.Position, options Options) (int, Result) {
	if position.Over() {
		return 0, s.Solve(ctx, position, options)
	}
	lowest, highest := position.ScoreRange()
	if options.Book != nil {
		if column, score, ok := options.Book.Move(position); ok {
			return column, Result{Min: score, Max: score}
		}
		if score, ok := options.Book.Score(position); ok {
			column, result := s.run(ctx, position, options, window{score - 1, score})
			result.Max = score
			return column, result
		}
	}
	return s.run(ctx, position, options, window{lowest, highest})
}

func knownScore(position connect4.Position, book Book) (int, bool) {
	switch {
	case position.Winner() != connect4.None:
		return -position.Size().WinScore(position.Stones() - 1), true
	case position.Over():
		return 0, true
	case book != nil:
		return book.Score(position)
	}
	return 0, false
}

// run searches an unfinished position until its score is known or is proved not to lie strictly
// inside wanted.
func (s *Solver) run(ctx context.Context, position connect4.Position, options Options, wanted window) (int, Result) {
	defer runtime.KeepAlive(s.table) // its memory is unmapped when it is collected
	if isNarrow(position.Size()) {
		return runJob(ctx, &s.narrow, position, options, wanted)
	}
	return runJob(ctx, &s.wide, position, options, wanted)
}
