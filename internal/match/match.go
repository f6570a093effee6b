// Package match is the life of a game, written once for all of them: seats, turns, versions,
// deadlines, endings and results. Everything here is a pure transition. It is given the caller and
// the time, changes a Game in memory or refuses, and touches no database and no clock.
//
// Package host, below this one, runs these transitions on stored games, and package gamestore has the SQL.
package match

import (
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/referee"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Nobody stands where a seat's number could, but none does.
const Nobody = referee.Nobody

// Unknown holds the members of a stored object that a newer release has added, so that this release
// writes them back as it found them. Every stored struct has a field of it, tagged `json:",embed"`.
type Unknown = jsontext.Value

// Game is a match and the board that it is played on. Its JSON is the stored format.
type Game[B Board] struct {
	Match
	Board B `json:"board"`
}

// Match is the part of a game that no rules concern. Rules may read it, but only this package changes it.
type Match struct {
	ID      string `json:"id"`
	Version int32  `json:"version"`
	Realm   string `json:"realm"`
	Creator string `json:"creator,omitzero"`
	Seats   []Seat `json:"seats"`
	Options
	Setup

	InviteCode string `json:"invite_code,omitzero"`
	// ChosenSeed is the number that the creator gave, if any.
	ChosenSeed *int64 `json:"chosen_seed,omitzero"`
	Daily      string `json:"daily,omitzero"`
	Ranked     bool   `json:"ranked,omitzero"`
	// Settings is the create request less most of its shared fields, kept for a rematch.
	Settings []byte `json:"settings,omitzero"`

	Created time.Time `json:"created"`
	Started time.Time `json:"started,omitzero"`
	Updated time.Time `json:"updated"`

	// Turn is the seat to move, from TurnStart on.
	Turn      int       `json:"turn"`
	TurnStart time.Time `json:"turn_start,omitzero"`
	// Moves counts the moves of all seats, without hints.
	Moves int `json:"moves"`

	Outcome *Outcome `json:"outcome,omitzero"`
	// Reported says that the players service has the result, or that there is none to give.
	Reported bool `json:"reported,omitzero"`
	// RematchID is the game that follows: a rematch, or for one that never started, the game in which its seeker was paired.
	RematchID string `json:"rematch_id,omitzero"`
	// DeletedBy lists the players who have removed the game from their view.
	DeletedBy []string `json:"deleted_by,omitzero"`
	// LastReceipts has the key of each player's newest receipt, from which the others are chained.
	LastReceipts map[string][]byte `json:"last_receipts,omitzero"`

	Unknown Unknown `json:",embed"`
}

// Options are the creator's choices that a rematch keeps.
type Options struct {
	Label      string        `json:"label,omitzero"`
	Hints      bool          `json:"hints,omitzero"`
	Spectators bool          `json:"spectators,omitzero"`
	TurnLimit  time.Duration `json:"turn_limit,omitzero"`
	// These two are stored in the game's Settings: see StoreSettings. WaitLimit is for invitations and
	// open seats; a seeker's is stored with the seek.
	Rated     bool          `json:"-"`
	WaitLimit time.Duration `json:"-"`
}

// Setup is what is known of a board from its deal.
type Setup struct {
	// Seed is the source of the deal and of the bots' choices. The host fills it in.
	Seed chance.Seed `json:"seed"`
	// Mode names the settings under which records are comparable, such as "medium".
	Mode string `json:"mode"`
	// Details has any settings that Mode leaves out. Seekers meet only if these are the same too.
	Details string `json:"-"`
	// GeneratorVersion must grow whenever a seed comes to give another deal.
	GeneratorVersion int32 `json:"generator_version"`
	// Custom marks a position or puzzle that the creator brought. It sets no records.
	Custom bool `json:"custom,omitzero"`
	// Paced marks a game whose bots move in their own time, with no call waiting for them.
	Paced bool `json:"paced,omitzero"`
}

// Seat is one side of a game.
type Seat struct {
	Player string `json:"player,omitzero"`
	User   string `json:"user,omitzero"`
	Name   string `json:"name,omitzero"`
	// Bot is unspecified for a person's seat.
	Bot matchv1.Level `json:"bot,omitzero"`
	// Waiting marks a seat that is open, or whose Player is only invited.
	Waiting bool `json:"waiting,omitzero"`
	// Erased marks a seat whose player has been deleted.
	Erased bool `json:"erased,omitzero"`
	Hints  int  `json:"hints,omitzero"`
	// Since tells a deleted user's seats from those of their fresh start. It is when the user's token
	// was made, or when the backend seated them; if zero, when the game was created.
	Since time.Time `json:"since,omitzero"`
	// LastHint is the hint that the seat paid for last.
	LastHint *KeptHint `json:"last_hint,omitzero"`
	// forAnyone tells New to give the game no invite code, which is what marks it as seeking from then on.
	forAnyone bool

	Unknown Unknown `json:",embed"`
}

// IsBot reports whether a bot holds the seat.
func (s Seat) IsBot() bool { return s.Bot != matchv1.Level_LEVEL_UNSPECIFIED }

func (s Seat) isOpen() bool { return s.Waiting && s.Player == "" && !s.Erased }

func (s Seat) heldBy(player string) bool { return player != "" && s.Player == player && !s.Waiting }

// State says where the match is in its life.
func (m *Match) State() matchv1.State {
	switch {
	case m.Outcome != nil:
		return matchv1.State_STATE_FINISHED
	case m.Started.IsZero():
		return matchv1.State_STATE_WAITING
	default:
		return matchv1.State_STATE_ACTIVE
	}
}

// Active reports whether the game has started and not yet ended.
func (m *Match) Active() bool { return m.State() == matchv1.State_STATE_ACTIVE }

// Finished reports whether the game has ended, in any way.
func (m *Match) Finished() bool { return m.Outcome != nil }

// Elapsed returns the time played until now, or until the end.
func (m *Match) Elapsed(now time.Time) time.Duration {
	if m.Started.IsZero() {
		return 0
	}
	if m.Finished() {
		now = m.Outcome.Time
	}
	return max(now.Sub(m.Started), 0)
}

// BotToMove reports whether the game is in play and it is a bot's turn.
func (m *Match) BotToMove() bool { return m.Active() && m.Seats[m.Turn].IsBot() }

// AwaitsBot reports whether a call should play the bot's turn before it replies. A game between two
// bots would hold the call until its end, so their turns, like paced ones, are left to the workers.
func (m *Match) AwaitsBot() bool {
	return m.BotToMove() && !m.Paced && !m.Seats[1-m.Turn].IsBot()
}

// BotLevel returns the level of the bot whose turn it is.
func (m *Match) BotLevel() engine.Level { return engine.Level(m.Seats[m.Turn].Bot) }

// BotSeed returns the seed of the seat to move, which is the same throughout the game.
func (m *Match) BotSeed() chance.Seed { return m.Seed.Derive("bot", int64(m.Turn)) }

// deadline returns when the seat to move forfeits, or zero if it never does.
func (m *Match) deadline() time.Time {
	if m.TurnLimit == 0 || !m.Active() || m.BotToMove() {
		return time.Time{}
	}
	return m.TurnStart.Add(m.TurnLimit)
}

// waitDeadline returns when an invitation or an open seat expires, or zero if there is none that does.
func (m *Match) waitDeadline() time.Time {
	if m.WaitLimit == 0 || m.State() != matchv1.State_STATE_WAITING {
		return time.Time{}
	}
	return m.Created.Add(m.WaitLimit)
}

func (m *Match) waitedOut(now time.Time) bool { return hasCome(m.waitDeadline(), now) }

func (m *Match) overdue(now time.Time) bool { return hasCome(m.deadline(), now) }

// hasCome reports whether a deadline, which is zero for never, has been reached.
func hasCome(deadline, now time.Time) bool { return !deadline.IsZero() && !now.Before(deadline) }

func (m *Match) seatsOf(player string) []int {
	var held []int
	for i, seat := range m.Seats {
		if seat.heldBy(player) {
			held = append(held, i)
		}
	}
	return held
}

// Players returns everyone whose game this is: the creator, and those seated or invited.
func (m *Match) Players() []string {
	players := []string{m.Creator}
	for _, seat := range m.Seats {
		players = append(players, seat.Player)
	}
	slices.Sort(players)
	return slices.DeleteFunc(slices.Compact(players), func(player string) bool { return player == "" })
}

// Discarded reports whether every player has deleted the game.
func (m *Match) Discarded() bool {
	return !slices.ContainsFunc(m.Players(), func(player string) bool { return !slices.Contains(m.DeletedBy, player) })
}

// atOneScreen reports whether one player holds both seats.
func (m *Match) atOneScreen() bool { return len(m.seatsOf(m.Seats[0].Player)) == 2 }

// advance makes the change just made a new version.
func (m *Match) advance(now time.Time) {
	m.Version++
	m.Updated = now
}
