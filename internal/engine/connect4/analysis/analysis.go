// Package analysis asks the solver about every column of a position, or every move of a game.
// Whatever it reports is proved: a search that runs out of time leaves bounds, never a guess.
package analysis

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// Bounds are what is proved of a score.
type Bounds struct {
	Min, Max int
}

// Exact reports whether the score is known.
func (b Bounds) Exact() bool { return b.Min == b.Max }

func (b Bounds) negated() Bounds { return Bounds{Min: -b.Max, Max: -b.Min} }

func (b Bounds) within(other Bounds) Bounds {
	return Bounds{Min: max(b.Min, other.Min), Max: min(b.Max, other.Max)}
}

// Evaluation bounds the mover's score after playing in a column.
type Evaluation struct {
	Column int
	Bounds
}

// Analysis is what is known so far about an unfinished position.
type Analysis struct {
	Position connect4.Position
	// Evaluations has every open column, from the left.
	Evaluations []Evaluation
	// Line is best play by both sides, as far as each move is proved best.
	Line []int
}

// Exact reports whether every column's score is known.
func (a *Analysis) Exact() bool {
	return !slices.ContainsFunc(a.Evaluations, func(e Evaluation) bool { return !e.Exact() })
}

// provedBest returns the most central column that is sure to score no less than any other, or 0.
func (a *Analysis) provedBest() int {
	for _, e := range a.centreFirst() {
		mayBeBetter := func(other Evaluation) bool { return other.Column != e.Column && other.Max > e.Min }
		if !slices.ContainsFunc(a.Evaluations, mayBeBetter) {
			return e.Column
		}
	}
	return 0
}

func (a *Analysis) centreFirst() []*Evaluation {
	ordered := make([]*Evaluation, 0, len(a.Evaluations))
	for _, column := range a.Position.Size().CentreFirst() {
		if i := slices.IndexFunc(a.Evaluations, func(e Evaluation) bool { return e.Column == column }); i >= 0 {
			ordered = append(ordered, &a.Evaluations[i])
		}
	}
	return ordered
}

// Analyst does the work of one request, on a solver that others may share.
type Analyst struct {
	Solver  *solver.Solver
	Options solver.Options
	// Nodes counts the solver's work so far.
	Nodes int64
}

// glanceOptions allow next to no work: enough for the book, and for a game that is nearly over.
func (a *Analyst) glanceOptions() solver.Options {
	return solver.Options{Book: a.Options.Book, NodeLimit: 100}
}

// Glance begins the analysis of an unfinished position with what takes next to no work.
func (a *Analyst) Glance(position connect4.Position) *Analysis {
	ctx, options := context.Background(), a.glanceOptions()
	analysis := &Analysis{Position: position}
	for _, column := range position.OpenColumns() {
		bounds := a.solve(ctx, position.After(column), options).negated()
		analysis.Evaluations = append(analysis.Evaluations, Evaluation{Column: column, Bounds: bounds})
	}
	if a.bookHasEveryColumn(position) {
		// Even the smallest search would make the answer wait for the table's memory.
		analysis.extendLine(func(position connect4.Position) int {
			column, _, _ := a.Options.Book.Move(position)
			return column
		})
	} else {
		a.extendLine(ctx, analysis, options)
	}
	return analysis
}

func (a *Analyst) bookHasEveryColumn(position connect4.Position) bool {
	return a.Options.Book != nil && !slices.ContainsFunc(position.OpenColumns(), func(column int) bool {
		next := position.After(column)
		_, held := a.Options.Book.Score(next)
		return !held && !next.Over() && next.WinningColumn() == 0
	})
}

// Deepen searches until the analyses are exact and their lines reach the end of the game, or until
// ctx is done. Scores come before lines.
func (a *Analyst) Deepen(ctx context.Context, analyses ...*Analysis) {
	var scores, lines []task
	for _, analysis := range analyses {
		for _, e := range analysis.centreFirst() {
			if e.Exact() {
				continue
			}
			scores = append(scores, func(ctx context.Context) bool {
				e.Bounds = e.within(a.solve(ctx, analysis.Position.After(e.Column), a.Options).negated())
				return e.Exact()
			})
		}
		lines = append(lines, func(ctx context.Context) bool { return a.extendLine(ctx, analysis, a.Options) })
	}
	shareTime(ctx, scores)
	for _, analysis := range analyses {
		analysis.beginLine()
	}
	shareTime(ctx, lines)
}

func (a *Analyst) solve(ctx context.Context, position connect4.Position, options solver.Options) Bounds {
	result := a.Solver.Solve(ctx, position, options)
	a.Nodes += result.Nodes
	return Bounds{Min: result.Min, Max: result.Max}
}

// bestMove returns a column that is proved best, or 0.
func (a *Analyst) bestMove(ctx context.Context, position connect4.Position, options solver.Options) int {
	column, result := a.Solver.BestMove(ctx, position, options)
	a.Nodes += result.Nodes
	if !result.Exact() {
		return 0
	}
	return column
}

func (a *Analysis) beginLine() {
	if len(a.Line) > 0 {
		return
	}
	if column := a.provedBest(); column != 0 {
		a.Line = []int{column}
	}
}

func (a *Analyst) extendLine(ctx context.Context, analysis *Analysis, options solver.Options) bool {
	return analysis.extendLine(func(position connect4.Position) int { return a.bestMove(ctx, position, options) })
}

// extendLine adds best moves until bestMove gives 0, and reports whether the game's end is reached.
func (a *Analysis) extendLine(bestMove func(connect4.Position) int) bool {
	a.beginLine()
	position := a.Position
	for _, column := range a.Line {
		position = position.After(column)
	}
	for !position.Over() {
		column := position.WinningColumn()
		if column == 0 {
			column = bestMove(position)
		}
		if column == 0 {
			return false
		}
		position, a.Line = position.After(column), append(a.Line, column)
	}
	return true
}
