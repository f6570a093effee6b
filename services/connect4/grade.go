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

// regretOf puts the AI's grade in the terms that all games share. Where the scores are not settled,
// the regret is the least that their bounds allow, so that no move is blamed without proof.
func regretOf(judged *connect4aiv1.Grade) referee.Grade {
	grade := referee.Grade{Move: connect4.Drop(judged.GetColumn())}
	if judged.GetQuality() == connect4aiv1.Quality_QUALITY_BEST {
		grade.Best, grade.Exact = grade.Move, true
		return grade
	}
	best, played := judged.GetBest(), judged.GetPlayed()
	grade.Regret = analysis.Regret(int(best.GetMinScore()), int(played.GetMaxScore()))
	if column := judged.GetBestColumn(); column != 0 {
		grade.Best = connect4.Drop(column)
		grade.Exact = grade.Regret == analysis.Regret(int(best.GetMaxScore()), int(played.GetMinScore()))
	}
	return grade
}
