package mastermind

import (
	"context"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/slots"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
)

var strategies = map[mastermindv1.Strategy]breaker.Strategy{
	mastermindv1.Strategy_STRATEGY_UNSPECIFIED: breaker.Best,
	mastermindv1.Strategy_STRATEGY_KNUTH:       breaker.Knuth,
	mastermindv1.Strategy_STRATEGY_MOST_PARTS:  breaker.MostParts,
	mastermindv1.Strategy_STRATEGY_BEST:        breaker.Best,
}

func (s *Service) Suggest(ctx context.Context, req *mastermindv1.SuggestRequest) (*mastermindv1.SuggestResponse, error) {
	limit, effort, err := budget(ctx, req.GetTimeLimit(), breaker.Quick)
	if err != nil {
		return nil, err
	}
	question := breaker.Question{Shape: shapeOf(req, req.Duplicates), Strategy: strategies[req.GetStrategy()], Effort: effort}
	for _, row := range req.GetGuesses() {
		question.Rows = append(question.Rows, mastermind.Row{
			Guess:    numbers.Ints(row.GetCode()),
			Feedback: mastermind.Feedback{Exact: int(row.GetExact()), Partial: int(row.GetPartial())},
		})
	}
	suggestion, known := breaker.Recall(ctx, question)
	if !known {
		err = s.rules.slots.Run(ctx, slots.Analysis, limit, func(ctx context.Context) (err error) {
			suggestion, err = breaker.Suggest(ctx, question)
			return err
		})
	}
	return &mastermindv1.SuggestResponse{
		Code:      numbers.Int32s(suggestion.Guess),
		CodesLeft: int32(suggestion.CodesLeft),
		Exact:     suggestion.Exact,
		Estimated: suggestion.Estimated,
	}, err
}

func (s *Service) ReviewGame(ctx context.Context, req *mastermindv1.ReviewGameRequest) (*mastermindv1.ReviewGameResponse, error) {
	limit, effort, err := budget(ctx, req.GetTimeLimit(), breaker.Careful)
	if err != nil {
		return nil, err
	}
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	var grades []breaker.Grade
	err = s.rules.slots.Run(ctx, slots.Analysis, limit, func(ctx context.Context) (err error) {
		grades, err = breaker.Review(ctx, game.Board.Settings().Shape, game.Board.Rows(), effort)
		return err
	})
	review := &mastermindv1.Review{}
	for i, grade := range grades {
		review.Grades = append(review.Grades, &mastermindv1.Grade{
			Guess:       view.GetGuesses()[i],
			CodesBefore: int32(grade.CodesBefore),
			CodesAfter:  int32(grade.CodesAfter),
			Estimated:   grade.Estimated,
			Possible:    grade.Possible,
			BestCode:    numbers.Int32s(grade.Best),
			Exact:       grade.Exact,
		})
		review.MoveGrades = append(review.MoveGrades, match.GradeView(game.Board.SeatOfRow(i), regretOf(game.Board.Guesses[i], grade.Loss)))
	}
	return &mastermindv1.ReviewGameResponse{Game: view, Review: review}, err
}

func regretOf(guess mastermind.Code, loss breaker.Loss) referee.Grade {
	return referee.Grade{Move: guess, Regret: loss.Regret, Best: loss.Best, Exact: loss.Exact}
}

// budget returns how long and how hard to search. A caller who names a time limit is willing to
// wait that long for a proof; any other gets the usual effort, which ends well within the default.
func budget(ctx context.Context, requested *durationpb.Duration, usual breaker.Effort) (time.Duration, breaker.Effort, error) {
	limit, err := slots.TimeLimit(ctx, requested)
	if requested != nil {
		return limit, breaker.Thorough, err
	}
	return limit, usual, err
}
