package match

import (
	"strings"
	"time"

	"github.com/parlor/parlor/internal/realms"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// TimeTaken returns a finished game's time in whole seconds, rounded down as clocks and leaderboards show it.
func (m *Match) TimeTaken() time.Duration { return m.Elapsed(m.Outcome.Time).Truncate(time.Second) }

var causes = map[matchv1.Ending]string{
	matchv1.Ending_ENDING_RESIGNED:  "by resignation",
	matchv1.Ending_ENDING_TIMED_OUT: "on time",
	matchv1.Ending_ENDING_CANCELLED: "cancelled",
	matchv1.Ending_ENDING_ABANDONED: "abandoned",
}

// EarlyEnd tells, for a share text, how a game for two ended otherwise than by a move: "Red won on time" or
// "No winner: abandoned", given the names of the sides. It is empty for any other game.
func (m *Match) EarlyEnd(first, second string) string {
	cause, early := causes[m.Outcome.Ending]
	switch {
	case !early || len(m.Seats) == 1:
		return ""
	case m.Outcome.Winner == Nobody:
		return "No winner: " + cause
	default:
		return []string{first, second}[m.Outcome.Winner] + " won " + cause
	}
}

// SignShareText puts a realm's name and link into the share text of a game that has just ended.
func (m *Match) SignShareText(site realms.Settings) {
	if text, unsigned := strings.CutPrefix(m.Outcome.Share, realms.DefaultName); unsigned {
		m.Outcome.Share = strings.TrimSpace(site.Name + text + "\n" + site.Link)
	}
}
