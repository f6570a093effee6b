// Package episode plays games for training and comparing agents: one agent, alone or against a bot,
// with a reward for every step. An episode is stored nowhere, counts for nothing, and has no clock.
package episode

import (
	"cmp"
	"context"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

const (
	defaultMaxSteps        = 1000
	defaultMaxIllegalMoves = 10
	illegalReward          = -1
)

var outcomeRewards = map[matchv1.Verdict]float64{matchv1.Verdict_VERDICT_WIN: 1, matchv1.Verdict_VERDICT_DRAW: 0.5}

// Rules are those parts of a match.Rules that deal and play, and the grading of a move.
type Rules[R match.CreateRequest, B match.Board] interface {
	DefaultSeats(req R) []*matchv1.SeatRequest
	Deal(ctx context.Context, req R, terms match.Terms) (B, match.Setup, error)
	BotMove(ctx context.Context, game *match.Game[B]) (referee.Move, error)
	// Grade judges a move that the seat to move has yet to make, and fails if that is illegal.
	Grade(ctx context.Context, board B, move referee.Move) (referee.Grade, error)
}

// Opener is what Rules also have if their deal is always the same, so that seeds alone would not vary the games.
type Opener[B match.Board] interface {
	// Open plays a few moves on a new board. It leaves the given seat to move, and not yet lost.
	Open(board B, seat int, seed chance.Seed) error
}

type episode[R match.CreateRequest, B match.Board] struct {
	rules   Rules[R, B]
	options *matchv1.EpisodeOptions
	game    match.Game[B]
	// seat is the agent's.
	seat                int
	steps, illegalMoves int32
}

// start deals an episode, and plays on to the agent's first turn.
func start[R match.CreateRequest, B match.Board](
	ctx context.Context, rules Rules[R, B], req R, options *matchv1.EpisodeOptions,
) (*episode[R, B], *matchv1.EpisodeStep, error) {
	if req.GetDaily() != "" {
		return nil, nil, refusal.Invalid("NOT_FOR_EPISODES", "an episode cannot be a daily puzzle, since its rewards would give the answer away")
	} else if req.GetMatch() != nil {
		return nil, nil, refusal.Invalid("NOT_FOR_EPISODES", "an episode takes no match options; choose an opponent with bot")
	}
	e := &episode[R, B]{rules: rules, options: options}
	e.game.Seats, e.seat = seatsFor(match.BotOf(req), len(rules.DefaultSeats(req)))
	terms := match.Terms{Seats: len(e.game.Seats), Seed: chance.FromOptional(match.ChosenSeed(req))}
	err := patiently(ctx, func() (err error) {
		e.game.Board, e.game.Setup, err = rules.Deal(ctx, match.SettingsOf(req), terms)
		return err
	})
	e.game.Seed = terms.Seed
	if opener, ok := rules.(Opener[B]); ok && err == nil && !e.game.Custom && !options.GetEmptyBoard() {
		err = opener.Open(e.game.Board, e.seat, terms.Seed.Derive("opening", 0))
	}
	if err == nil {
		err = e.playBotTurns(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	step := e.conclude(&matchv1.EpisodeStep{}, "")
	step.Observation.Rules = match.RulesOf(e.game.Board)
	return e, step, nil
}

// seatsFor gives the agent a seat, and a bot the other if the request or the game calls for two.
func seatsFor(bot *matchv1.Bot, usualSeats int) (seats []match.Seat, agent int) {
	opponent := match.Seat{Bot: cmp.Or(bot.GetLevel(), matchv1.Level_LEVEL_MEDIUM)}
	switch {
	case bot.GetMovesFirst():
		return []match.Seat{opponent, {}}, 1
	case bot != nil || usualSeats == 2:
		return []match.Seat{{}, opponent}, 0
	default:
		return []match.Seat{{}}, 0
	}
}

// step plays the agent's move. An illegal one is a step like any other; an error is the server's failure.
func (e *episode[R, B]) step(ctx context.Context, text string) (*matchv1.EpisodeStep, error) {
	e.steps++
	move, err := referee.Read(e.game.Board, text)
	if err != nil {
		return e.penalize(err), nil
	}
	var grade referee.Grade
	var ungraded error
	if !e.options.GetOutcomeOnly() {
		ungraded = patiently(ctx, func() (err error) {
			grade, err = e.rules.Grade(ctx, e.game.Board, move)
			return err
		})
	}
	// The board alone says what is legal, so a failure to grade counts only once the move is made.
	if err := e.game.Board.Apply(move); err != nil {
		return e.penalize(err), nil
	} else if ungraded != nil {
		return nil, ungraded
	}
	if err := e.playBotTurns(ctx); err != nil {
		return nil, err
	}
	step := &matchv1.EpisodeStep{}
	if !e.options.GetOutcomeOnly() {
		step.Grade = match.GradeView(e.seat, grade)
		step.Reward -= grade.Regret
	}
	return e.conclude(step, ""), nil
}

func (e *episode[R, B]) penalize(why error) *matchv1.EpisodeStep {
	e.illegalMoves++
	step := &matchv1.EpisodeStep{IllegalReason: refusal.Reason(why)}
	if !e.options.GetOutcomeOnly() {
		step.Reward = illegalReward
	}
	return e.conclude(step, "Illegal move: "+why.Error()+"\n")
}

func (e *episode[R, B]) playBotTurns(ctx context.Context) error {
	for status := e.game.Board.Status(); !status.Over && status.Turn != e.seat; status = e.game.Board.Status() {
		e.game.Turn = status.Turn
		if err := patiently(ctx, func() error {
			move, err := e.rules.BotMove(ctx, &e.game)
			if err != nil {
				return err
			}
			return e.game.Board.Apply(move)
		}); err != nil {
			return err
		}
	}
	return nil
}

// conclude completes a step with what the agent now sees, after a notice, and with the end if it has come.
func (e *episode[R, B]) conclude(step *matchv1.EpisodeStep, notice string) *matchv1.EpisodeStep {
	board, seats := e.game.Board, len(e.game.Seats)
	status := board.Status()
	situation := match.Situation(status, seats, e.seat)
	switch {
	case status.Over:
		step.Verdict = match.VerdictOf(e.seat, status.Winner, seats)
	case e.illegalMoves >= cmp.Or(e.options.GetMaxIllegalMoves(), defaultMaxIllegalMoves):
		step.Truncated, step.Verdict, situation = true, matchv1.Verdict_VERDICT_LOSS, "Game over: you made too many illegal moves, and lost."
	case e.steps >= cmp.Or(e.options.GetMaxSteps(), defaultMaxSteps):
		step.Truncated, step.Verdict, situation = true, matchv1.Verdict_VERDICT_LOSS, "Game over: you ran out of steps, and lost."
	}
	step.StepCount, step.Done = e.steps, status.Over || step.GetTruncated()
	step.Reward += outcomeRewards[step.GetVerdict()]
	step.Observation = &matchv1.Observation{Text: notice + board.Text(e.seat) + "\n" + situation, YourTurn: !step.GetDone()}
	if !step.GetDone() {
		step.Observation.LegalMoves = board.LegalMoves()
	}
	return step
}
