package match

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/realms"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Outcome is how a game ended.
type Outcome struct {
	Ending matchv1.Ending `json:"ending"`
	Time   time.Time      `json:"time"`
	// Winner is a seat, or Nobody.
	Winner    int        `json:"winner"`
	Standings []Standing `json:"standings"`
	Share     string     `json:"share,omitzero"`
	Unknown   Unknown    `json:",embed"`
}

// Standing is one seat's result.
type Standing struct {
	Verdict matchv1.Verdict `json:"verdict"`
	Tally
	Unknown Unknown `json:",embed"`
}

func played(winner int) Outcome {
	return Outcome{Ending: matchv1.Ending_ENDING_PLAYED, Winner: winner}
}

func void(ending matchv1.Ending) Outcome { return Outcome{Ending: ending, Winner: Nobody} }

// forfeit is the outcome when a seat gives up, or runs out of time.
func (m *Match) forfeit(ending matchv1.Ending, loser int) Outcome {
	if len(m.Seats) == 1 {
		return Outcome{Ending: ending, Winner: Nobody}
	}
	return Outcome{Ending: ending, Winner: 1 - loser}
}

func (o *Outcome) judged() bool {
	return o.Ending != matchv1.Ending_ENDING_CANCELLED && o.Ending != matchv1.Ending_ENDING_ABANDONED
}

// VerdictOf returns what it means for a seat that a game has this winner, or Nobody.
func VerdictOf(seat, winner, seats int) matchv1.Verdict {
	switch {
	case winner == seat:
		return matchv1.Verdict_VERDICT_WIN
	case winner == Nobody && seats == 2:
		return matchv1.Verdict_VERDICT_DRAW
	default:
		return matchv1.Verdict_VERDICT_LOSS
	}
}

// end finishes a game otherwise than by a move, as a version of its own.
func (g *Game[B]) end(outcome Outcome, now time.Time) {
	g.advance(now)
	g.finish(outcome, now)
}

// finish ends a game, and completes the outcome with each seat's standing.
func (g *Game[B]) finish(outcome Outcome, now time.Time) {
	outcome.Time = now
	outcome.Standings = make([]Standing, len(g.Seats))
	if outcome.judged() {
		for seat := range g.Seats {
			outcome.Standings[seat].Verdict = VerdictOf(seat, outcome.Winner, len(g.Seats))
		}
	}
	g.Outcome = &outcome
	if g.Started.IsZero() {
		g.Reported = true
		return
	}
	g.Reported = g.IsTrial() || !slices.ContainsFunc(g.Seats, func(seat Seat) bool { return !seat.IsBot() })

	summary := g.Board.Summary(&g.Match)
	for seat, tally := range summary.Tallies {
		if outcome.Ending != matchv1.Ending_ENDING_PLAYED && seat != outcome.Winner {
			tally.Score = 0
		}
		outcome.Standings[seat].Tally = tally
	}
	edition := cmp.Or(g.Daily, g.Mode)
	outcome.Share = strings.TrimSpace(realms.DefaultName + " " + summary.Title + " " + edition + "\n" + summary.Share)
}

func (o *Outcome) proto() *matchv1.Outcome {
	if o == nil {
		return nil
	}
	outcome := &matchv1.Outcome{Ending: o.Ending, WinnerSeat: OptionalSeat(o.Winner), ShareText: o.Share}
	for _, standing := range o.Standings {
		outcome.Standings = append(outcome.Standings, &matchv1.Standing{
			Verdict: standing.Verdict, Score: int32(standing.Score), MoveCount: int32(standing.Moves),
		})
	}
	return outcome
}

// Result is a finished game as the players service hears of it.
func (m *Match) Result(kind matchv1.GameKind) *matchv1.Result {
	// A past day's puzzle may be known already, like a seeded one.
	known := m.ChosenSeed != nil || m.Custom || (m.Daily != "" && !m.Ranked)
	var entered []*timestamppb.Timestamp
	for _, seat := range m.Seats {
		entered = append(entered, timestamppb.New(m.entered(seat.Player)))
	}
	return &matchv1.Result{
		Kind:      kind,
		GameId:    m.ID,
		Realm:     m.Realm,
		Mode:      strings.TrimSuffix(m.Mode, RatedSuffix),
		Seats:     m.seatViews(true),
		Outcome:   m.Outcome.proto(),
		Counted:   m.Outcome.judged() && !known && !m.atOneScreen(),
		Daily:     m.Daily,
		Ranked:    m.Ranked && m.Outcome.judged(),
		StartTime: timestamppb.New(m.Started),
		EndTime:   timestamppb.New(m.Outcome.Time),
		SeatTimes: entered,
		Rated:     m.Rated,
	}
}
