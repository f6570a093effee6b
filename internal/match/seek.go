package match

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// A seeker is a player who waits in a game whose other seat is for anyone. Seekers who want the same
// game form a pool, in which they are paired by their ratings.

const (
	// usualSeekLimit leaves a person time to type the second seeker's call by hand.
	usualSeekLimit = time.Minute
	// Two seekers' ratings may differ by firstGap, and by gapPerSecond more for each second of waiting.
	firstGap     = 100
	gapPerSecond = 50
)

// Strength is a rating, and how far it may be off if it is still provisional.
type Strength struct{ Rating, Doubt int }

// Seek is a waiting game as pairing sees it.
type Seek struct {
	GameID, Player string
	// Pool is a digest of all that two seekers must agree on.
	Pool []byte
	Strength
	Since time.Time
	// Limit is how long the seeker counts as present after a sign of life, and Gone is when that ends.
	Limit time.Duration
	Gone  time.Time
}

func seeksAnyone(seats []Seat) bool {
	return slices.ContainsFunc(seats, func(seat Seat) bool { return seat.forAnyone })
}

// Seeking reports whether the game waits for anyone: it has an open seat, and no code that would open it.
func (m *Match) Seeking() bool {
	return m.InviteCode == "" && !m.Finished() && slices.ContainsFunc(m.Seats, Seat.isOpen)
}

// Seek returns the seek of a game that has just been dealt.
func (m *Match) Seek(asked *matchv1.MatchOptions, strength Strength) Seek {
	seed := "none"
	if m.ChosenSeed != nil {
		seed = fmt.Sprint(*m.ChosenSeed)
	}
	pool := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %s %t %t %t %d",
		m.Realm, m.Mode, m.Details, m.Label, seed, m.Rated, m.Hints, m.Spectators, m.TurnLimit))
	return Seek{
		GameID: m.ID, Player: m.Creator, Pool: pool[:16], Strength: strength, Since: m.Created,
		Limit: cmp.Or(asked.GetWaitLimit().AsDuration(), usualSeekLimit),
	}
}

// Opponent returns the nearest in rating of the waiting seekers whom s may meet now, and of two as near the first.
func (s Seek) Opponent(waiting []Seek, now time.Time) (nearest Seek, found bool) {
	gap := func(other Seek) int { return max(s.Rating-other.Rating, other.Rating-s.Rating) }
	for _, other := range waiting {
		allowed := firstGap + s.Doubt + other.Doubt + gapPerSecond*int(max(now.Sub(other.Since), 0)/time.Second)
		if other.Player != s.Player && now.Before(other.Gone) && gap(other) <= allowed && (!found || gap(other) < gap(nearest)) {
			nearest, found = other, true
		}
	}
	return nearest, found
}

// nextPairing returns when a seeker is to be held against the others again. The gap soon takes in
// everybody, so a long wait needs few looks.
func (m *Match) nextPairing(now time.Time) time.Time {
	return now.Add(min(max(now.Sub(m.Created)/10, time.Second), time.Minute))
}

// Pair gives the seat for anyone to the seeker of another game, and starts the clock.
func (g *Game[B]) Pair(other *Match, now time.Time) {
	seat := other.Seats[other.seatsOf(other.Creator)[0]]
	seat.Since = other.entered(seat.Player)
	g.Seats[slices.IndexFunc(g.Seats, Seat.isOpen)] = seat
	// Whoever waits chooses a seat, which must earn them no rating.
	if g.Rated && g.Seed.Derive("seats", 0).Rand().IntN(2) == 1 {
		slices.Reverse(g.Seats)
	}
	g.advance(now)
	g.StartIfSeated(now)
}

// MoveTo takes a game's seeker to another waiting game, and cancels this one.
func (g *Game[B]) MoveTo(other *Game[B], now time.Time) {
	other.Pair(&g.Match, now)
	g.RematchID = other.ID
	g.end(void(matchv1.Ending_ENDING_CANCELLED), now)
}

// Abandon ends a game whose seeker has gone.
func (g *Game[B]) Abandon(now time.Time) { g.end(void(matchv1.Ending_ENDING_ABANDONED), now) }
