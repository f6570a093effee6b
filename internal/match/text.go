package match

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/internal/engine/referee"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// ViewingSeat returns the seat whose knowledge a viewer has, or Nobody for a spectator. Two people at
// one screen get that of the seat to move, so a codemaker's secret is gone from it once it is set.
func (m *Match) ViewingSeat(viewer Viewer) int {
	switch len(viewer.Seats) {
	case 0:
		return Nobody
	case 1:
		return viewer.Seats[0]
	default:
		return m.Turn
	}
}

// Observe returns the game in text, as a viewer may see it.
func (g *Game[B]) Observe(viewer Viewer) *matchv1.Observation {
	var board referee.Game = g.Board
	if paced, ok := board.(Paced); ok {
		board = paced.At(viewer.Now)
	}
	seat := g.ViewingSeat(viewer)
	observation := &matchv1.Observation{
		Rules:    RulesOf(board),
		Text:     board.Text(seat) + "\n" + g.situation(seat),
		Compact:  board.Compact(seat),
		YourTurn: g.Active() && slices.Contains(viewer.Seats, g.Turn),
	}
	if observation.GetYourTurn() {
		observation.LegalMoves = board.LegalMoves()
	}
	return observation
}

// RulesOf returns all that a newcomer to a game needs to be told.
func RulesOf(board referee.Game) string { return board.Rules() + " " + referee.HowToAnswer }

var earlyEndings = map[matchv1.Ending]string{
	matchv1.Ending_ENDING_RESIGNED:  "The game was resigned.",
	matchv1.Ending_ENDING_TIMED_OUT: "A turn's time ran out.",
	matchv1.Ending_ENDING_CANCELLED: "The game was cancelled.",
	matchv1.Ending_ENDING_ABANDONED: "The game was abandoned.",
}

func (m *Match) situation(seat int) string {
	switch {
	case m.Active():
		return Situation(referee.Status{Turn: m.Turn}, len(m.Seats), seat)
	case !m.Finished():
		return "The game is waiting for a player."
	case m.Started.IsZero() && m.RematchID != "":
		return "An opponent has been found: go on in the game " + m.RematchID + "."
	case !m.Outcome.judged():
		return earlyEndings[m.Outcome.Ending]
	}
	result := Situation(referee.Status{Over: true, Winner: m.Outcome.Winner}, len(m.Seats), seat)
	if why, early := earlyEndings[m.Outcome.Ending]; early {
		return why + " " + result
	}
	return result
}

// Situation tells a seat, or for Nobody a spectator, whose turn it is or who has won.
func Situation(status referee.Status, seats, seat int) string {
	switch {
	case !status.Over && status.Turn == seat && seats == 1:
		return "Your move."
	case !status.Over && status.Turn == seat:
		return fmt.Sprintf("Your move, as seat %d.", seat)
	case !status.Over:
		return fmt.Sprintf("Seat %d is to move.", status.Turn)
	case status.Winner == Nobody && seats == 2:
		return "Game over: a draw."
	case seat == Nobody && status.Winner == Nobody:
		return "Game over: not solved."
	case seat == Nobody:
		return fmt.Sprintf("Game over: seat %d won.", status.Winner)
	case status.Winner == seat:
		return "Game over: you won."
	default:
		return "Game over: you lost."
	}
}

// GradeView returns the grade of a seat's move as the API has it.
func GradeView(seat int, grade referee.Grade) *matchv1.MoveGrade {
	view := &matchv1.MoveGrade{Seat: int32(seat), Move: grade.Move.String(), Regret: grade.Regret, Exact: grade.Exact}
	if grade.Best != nil {
		view.BestMove = grade.Best.String()
	}
	return view
}
