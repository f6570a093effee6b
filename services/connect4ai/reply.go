package connect4ai

import (
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/analysis"
	"github.com/parlor/parlor/internal/numbers"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
)

func analysisProto(result *analysis.Analysis) *connect4aiv1.AnalyzeResponse {
	reply := &connect4aiv1.AnalyzeResponse{Exact: result.Exact(), BestLine: numbers.Int32s(result.Line)}
	for _, evaluation := range result.Evaluations {
		reply.Evaluations = append(reply.Evaluations, evaluationProto(result.Position, evaluation))
	}
	return reply
}

func evaluationProto(position connect4.Position, e analysis.Evaluation) *connect4aiv1.Evaluation {
	evaluation := &connect4aiv1.Evaluation{
		Column:   int32(e.Column),
		Exact:    e.Exact(),
		MinScore: int32(e.Min),
		MaxScore: int32(e.Max),
		Prospect: prospect(e.Bounds),
		Summary:  position.Describe(e.Min, e.Max),
	}
	if e.Exact() {
		evaluation.Score = new(int32(e.Min))
		evaluation.MovesToEnd = int32(position.MovesToWin(e.Min))
	}
	return evaluation
}

func prospect(score analysis.Bounds) connect4aiv1.Prospect {
	switch {
	case score.Min > 0:
		return connect4aiv1.Prospect_PROSPECT_WIN
	case score.Max < 0:
		return connect4aiv1.Prospect_PROSPECT_LOSS
	case score.Exact():
		return connect4aiv1.Prospect_PROSPECT_DRAW
	default:
		return connect4aiv1.Prospect_PROSPECT_UNSPECIFIED
	}
}

var qualities = map[analysis.Quality]connect4aiv1.Quality{
	analysis.Unknown:       connect4aiv1.Quality_QUALITY_UNSPECIFIED,
	analysis.Best:          connect4aiv1.Quality_QUALITY_BEST,
	analysis.Slower:        connect4aiv1.Quality_QUALITY_INACCURATE,
	analysis.ThrewAwayDraw: connect4aiv1.Quality_QUALITY_THREW_AWAY_DRAW,
	analysis.ThrewAwayWin:  connect4aiv1.Quality_QUALITY_THREW_AWAY_WIN,
}

func gradeProto(grade analysis.Grade) *connect4aiv1.Grade {
	stones := int32(grade.Position.Stones())
	return &connect4aiv1.Grade{
		Move:       stones + 1,
		Seat:       stones % 2,
		Column:     int32(grade.Played.Column),
		Quality:    qualities[grade.Quality],
		Exact:      grade.Exact,
		BestColumn: int32(grade.Best.Column),
		Played:     evaluationProto(grade.Position, grade.Played),
		Best:       evaluationProto(grade.Position, grade.Best),
	}
}
