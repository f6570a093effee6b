package connect4

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/analysis"
	"github.com/parlor/parlor/internal/engine/referee"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
)

func (r rules) Grade(ctx context.Context, b *board, move referee.Move) (referee.Grade, error) {
	// As the one move after a set position, it is the only one that the AI grades.
	after := board{Game: b.Game}
	after.Moves, after.Opening = slices.Clone(b.Moves), len(b.Moves)
	if err := after.Apply(move); err != nil {
		return referee.Grade{}, err
	}
	grades, err := r.gradeMoves(ctx, &after, nil)
	if err != nil {
		return referee.Grade{}, err
	}
	return regretOf(grades[0]), nil
}

// regretOf puts the AI's grade in the terms that all games share.
func regretOf(judged *connect4aiv1.Grade) referee.Grade {
	proved := analysis.Grade{
		Played: analysis.Evaluation{Column: int(judged.GetColumn()), Bounds: boundsOf(judged.GetPlayed())},
		Best:   analysis.Evaluation{Column: int(judged.GetBestColumn()), Bounds: boundsOf(judged.GetBest())},
	}
	if judged.GetQuality() == connect4aiv1.Quality_QUALITY_BEST {
		proved.Quality, proved.Best.Column = analysis.Best, proved.Played.Column
	}
	grade := referee.Grade{Move: connect4.Drop(proved.Played.Column)}
	grade.Regret, grade.Exact = proved.Regret()
	if proved.Best.Column != 0 {
		grade.Best = connect4.Drop(proved.Best.Column)
	}
	return grade
}

func boundsOf(score *connect4aiv1.Evaluation) analysis.Bounds {
	return analysis.Bounds{Min: int(score.GetMinScore()), Max: int(score.GetMaxScore())}
}
