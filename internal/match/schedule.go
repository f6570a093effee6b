package match

import (
	"time"

	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/realms"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	// deleteGrace keeps a deleted game's receipts for long enough that the delete can be retried.
	deleteGrace = 10 * time.Minute
	// longestSleep is when any game is looked at again, so that a changed expiry setting reaches them all.
	longestSleep = 30 * 24 * time.Hour
)

// Schedule says what time does to games.
type Schedule struct {
	// Calendar is the server's own.
	Calendar calendar.Calendar
	// StoredRealm returns what a realm has set for itself, such as another zone. It may be nil.
	StoredRealm func(name string) *playersv1.StoredRealm
	// AbandonAfter is how long an unfinished game may lie untouched, and KeepFinished how long a
	// finished one is stored. Zero is for ever.
	AbandonAfter, KeepFinished time.Duration
	// Reports says that there is a players service, so that a game is kept until that has its result.
	Reports bool
}

// Realm returns a realm's settings.
func (s Schedule) Realm(name string) realms.Settings {
	if s.StoredRealm == nil {
		return realms.Read(nil, s.Calendar)
	}
	return realms.Read(s.StoredRealm(name), s.Calendar)
}

// NextWork returns when a game next needs attention: for a bot's turn, a deadline or its expiry.
func (s Schedule) NextWork(m *Match, now time.Time) time.Time {
	if m.BotToMove() {
		return m.TurnStart
	} else if m.Seeking() {
		return m.nextPairing(now)
	}
	// Whole hours leave the time, and so its index, unchanged by most moves.
	due := now.Add(longestSleep).Truncate(time.Hour)
	for _, t := range []time.Time{m.deadline(), m.waitDeadline(), s.expiry(m, now)} {
		if !t.IsZero() && t.Before(due) {
			due = t
		}
	}
	return due
}

// Expired reports whether it is time to abandon an unfinished game, or to purge a finished one.
func (s Schedule) Expired(m *Match, now time.Time) bool { return hasCome(s.expiry(m, now), now) }

// expiry is zero for never.
func (s Schedule) expiry(m *Match, now time.Time) time.Time {
	life := s.AbandonAfter
	switch {
	case m.Finished() && !m.Reported && s.Reports:
		life = 0
	case m.Finished() && m.Discarded():
		life = deleteGrace
	case m.Finished():
		life = s.KeepFinished
	}
	if life == 0 {
		return time.Time{}
	}
	// Rounded up by at most a sixteenth, for the same reason as in NextWork.
	step := min(life/16, time.Hour)
	expiry := m.Updated.Add(life + step).Truncate(step)
	if m.Finished() && m.Daily != "" && !m.IsTrial() {
		// Until its day is over, the game holds the player's claim on the one ranked attempt.
		return Later(expiry, s.Realm(m.Realm).Calendar.StartOf(calendar.AddDays(m.Daily, 1)))
	}
	return expiry
}

// EndIfLate ends a game whose turn deadline has passed, or that has waited or lain untouched for too long.
func (g *Game[B]) EndIfLate(s Schedule, now time.Time) {
	if g.overdue(now) {
		g.end(g.forfeit(matchv1.Ending_ENDING_TIMED_OUT, g.Turn), now)
	} else if g.waitedOut(now) || !g.Finished() && s.Expired(&g.Match, now) {
		g.end(void(matchv1.Ending_ENDING_ABANDONED), now)
	}
}

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
