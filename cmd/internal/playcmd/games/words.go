package games

import (
	"fmt"
	"strings"
	"time"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

const you = "you"

func (t *shared[G]) Frame() console.Frame {
	frame, match := t.kind.frame(), t.game.GetMatch()
	for _, seat := range match.GetSeats() {
		if level := seat.GetBotLevel(); level != matchv1.Level_LEVEL_UNSPECIFIED {
			frame.Title += ", against the " + shortName(level) + " bot"
		}
	}
	if name := t.opponent().GetDisplayName(); name != "" {
		frame.Title += ", against " + name
	}
	if match.GetRated() {
		frame.Title += ", rated"
	}
	if match.GetDaily() != "" {
		frame.Title += ", the puzzle of " + match.GetDaily()
	}
	switch {
	case t.over():
		frame.Status = strings.TrimSpace(t.result() + " " + frame.Status + t.score())
	case isWaiting(t.game):
		frame.Status, frame.Offering = t.lobbyStatus(), t.offersBot()
	case !t.mine(t.turn()):
		frame.Status = "Waiting for " + t.kind.seatName(t.turn()) + "..."
	}
	if deadline := match.GetTurnDeadline(); deadline != nil && t.Pen.Screen {
		frame.Status += fmt.Sprintf(" (%v left)", max(time.Until(deadline.AsTime()), 0).Round(time.Second))
	}
	return frame
}

func (t *shared[G]) Help() console.Help {
	help := t.kind.help()
	help.Entries += " Or type hint, resign, help or quit."
	if limit := t.game.GetMatch().GetTurnLimit(); limit != nil {
		help.Entries += fmt.Sprintf(" A move may take %v.", limit.AsDuration())
	}
	help.Keys += "\nh hint, ctrl+r resign, ? help, q quit"
	return help
}

// holder says who sits in a seat.
func (t *shared[G]) holder(seat int32) string {
	switch match := t.game.GetMatch(); {
	case len(match.GetYourSeats()) == 2:
		return fmt.Sprintf("player %d", seat+1)
	case t.mine(seat):
		return you
	case match.GetSeats()[seat].GetBotLevel() != matchv1.Level_LEVEL_UNSPECIFIED:
		return "the bot"
	default:
		return "your opponent"
	}
}

func (t *shared[G]) twoSeats() bool { return len(t.game.GetMatch().GetSeats()) == 2 }

// does returns a seat's name with a verb that agrees, as in "you win" and "the bot wins".
func (t *shared[G]) does(seat int32, verb string) string {
	name := t.kind.seatName(seat)
	if name == you {
		return name + " " + verb
	}
	return name + " " + verb + "s"
}

// ask begins a prompt with the mover's name, if two people share the keys.
func (t *shared[G]) ask(what string) string {
	if len(t.game.GetMatch().GetYourSeats()) == 2 {
		what = t.kind.seatName(t.turn()) + ": " + what
	}
	return strings.TrimSuffix(sentence(what), ".")
}

var forfeits = map[matchv1.Ending]string{
	matchv1.Ending_ENDING_RESIGNED:  " by resignation",
	matchv1.Ending_ENDING_TIMED_OUT: " on time",
}

func (t *shared[G]) result() string {
	outcome := t.game.GetMatch().GetOutcome()
	switch {
	case !t.twoSeats() && outcome.WinnerSeat != nil:
		return "Solved!"
	case !t.twoSeats():
		return "Not solved."
	case outcome.WinnerSeat != nil:
		return sentence(t.does(outcome.GetWinnerSeat(), "win") + forfeits[outcome.GetEnding()])
	case outcome.GetEnding() == matchv1.Ending_ENDING_PLAYED:
		return "It is a draw."
	default:
		return "The game was called off."
	}
}

func (t *shared[G]) score() string {
	match := t.game.GetMatch()
	if seats := match.GetYourSeats(); len(seats) == 1 {
		return fmt.Sprintf("Your score: %d.", match.GetOutcome().GetStandings()[seats[0]].GetScore())
	}
	return ""
}

// clock shows the time played, which runs on from the server's last figure.
func (t *shared[G]) clock(elapsed time.Duration) string {
	if !t.over() {
		elapsed += time.Since(t.received)
	}
	return fmt.Sprintf("%d:%02d", int(elapsed.Minutes()), int(elapsed.Seconds())%60)
}

// shortName turns LEVEL_HARD into "hard".
func shortName(value fmt.Stringer) string {
	_, name, _ := strings.Cut(value.String(), "_")
	return strings.ToLower(name)
}

func count[N int | int32](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// words splits an entry at spaces and at the punctuation that people put between its parts.
func words(entry string) []string {
	return strings.FieldsFunc(entry, func(r rune) bool { return strings.ContainsRune(" \u00a0,;", r) })
}
