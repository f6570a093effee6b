package analysis

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// Quality is a move beside perfect play, from the mildest verdict to the worst.
type Quality int

const (
	// Unknown is a move that may or may not be best.
	Unknown Quality = iota
	// Best is a move that no column scores more than.
	Best
	// Slower keeps the outcome, but wins later or loses sooner.
	Slower
	// ThrewAwayDraw turns a draw into a loss.
	ThrewAwayDraw
	// ThrewAwayWin turns a win into a draw or a loss.
	ThrewAwayWin
)

// Grade judges one move.
type Grade struct {
	// Position is the one in which the move was made.
	Position connect4.Position
	// Played is the move and its score.
	Played Evaluation
	// Best is the position's score, and a column that reaches it, or 0 if none is proved to.
	Best    Evaluation
	Quality Quality
	// Exact says that the quality is proved. Otherwise the move may be worse, but is not better.
	Exact bool
}

// Grade judges legal moves from a position onwards, for as long as ctx allows.
func (a *Analyst) Grade(ctx context.Context, start connect4.Position, moves []int) []Grade {
	positions := []connect4.Position{start}
	for i, column := range moves {
		positions = append(positions, positions[i].After(column))
	}
	scores := a.scoreGame(ctx, positions)

	grades := make([]Grade, len(moves))
	var improvements []task
	for i, column := range slices.Backward(moves) {
		grade := &grades[i]
		*grade = newGrade(positions[i], column, scores[i], scores[i+1].negated())
		if grade.Quality > Best {
			grade.Best.Column = a.bestMove(context.WithoutCancel(ctx), grade.Position, a.glanceOptions())
		}
		if grade.Quality > Best && grade.Best.Column == 0 {
			improvements = append(improvements, func(ctx context.Context) bool {
				grade.Best.Column = a.bestMove(ctx, grade.Position, a.Options)
				return grade.Best.Column != 0
			})
		}
	}
	shareTime(ctx, improvements)
	return grades
}

// scoreGame bounds the score of each position of a game. It works from the end, because each
// position's search is a part of the one before it.
func (a *Analyst) scoreGame(ctx context.Context, positions []connect4.Position) []Bounds {
	scores := make([]Bounds, len(positions))
	var tasks []task
	for i, position := range slices.Backward(positions) {
		if scores[i] = a.solve(context.WithoutCancel(ctx), position, a.glanceOptions()); scores[i].Exact() {
			continue
		}
		tasks = append(tasks, func(ctx context.Context) bool {
			scores[i] = scores[i].within(a.solve(ctx, position, a.Options))
			return scores[i].Exact()
		})
	}
	shareTime(ctx, tasks)
	return scores
}

func newGrade(position connect4.Position, column int, best, played Bounds) Grade {
	best.Min, played.Max = max(best.Min, played.Min), min(played.Max, best.Max)
	grade := Grade{Position: position, Played: Evaluation{column, played}, Best: Evaluation{Bounds: best}}
	if onlyMove(position) == column {
		grade.Quality, grade.Exact = Best, true
	} else {
		grade.Quality, grade.Exact = judge(best, played)
	}
	if grade.Quality == Best {
		grade.Best.Column = column
	}
	return grade
}

// onlyMove returns the one legal move or the one block of a loss in one, or 0 if there is a choice.
func onlyMove(position connect4.Position) int {
	if open := position.OpenColumns(); len(open) == 1 {
		return open[0]
	}
	if position.WinningColumn() != 0 {
		return 0
	}
	return position.Pass().WinningColumn()
}

// judge returns the mildest quality that the bounds allow, and whether they allow no other.
func judge(best, played Bounds) (Quality, bool) {
	mildest, worst := ThrewAwayWin, Best
	for bestScore := best.Min; bestScore <= best.Max; bestScore++ {
		for score := played.Min; score <= min(played.Max, bestScore); score++ {
			quality := compare(bestScore, score)
			mildest, worst = min(mildest, quality), max(worst, quality)
		}
	}
	if mildest == Best && worst != Best {
		return Unknown, false
	}
	return mildest, mildest == worst
}

func compare(best, played int) Quality {
	switch {
	case played == best:
		return Best
	case best > 0 && played <= 0:
		return ThrewAwayWin
	case best == 0:
		return ThrewAwayDraw
	default:
		return Slower
	}
}
