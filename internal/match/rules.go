package match

import (
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/chance"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Rules is all that a game supplies. R is its create request, B its board, which is stored as
// JSON, and V its view. The methods keep no state, and may run more than once for one call.
type Rules[R CreateRequest, B, V any] interface {
	// DefaultSeats says who plays when the request names neither seats nor a bot.
	DefaultSeats(req R) []*matchv1.SeatRequest
	// Deal sets up a board from the game's own fields of req. It refuses settings, and numbers of
	// seats, that the game cannot be played with. The same table must give the same board.
	Deal(ctx context.Context, req R, table Table) (B, Setup, error)
	// Status says whose turn it is on the board, or how the rules have ended the game.
	Status(game *Game[B]) Status
	// View returns what one viewer may see, and nothing more. It shares no memory with the board,
	// which the next move may change while the view is on its way.
	View(game *Game[B], viewer Viewer) V
	// MoveBot makes one move for the bot whose turn it is. After an error it is asked again later.
	MoveBot(ctx context.Context, turn Turn[B]) error
	// Summary sums up a game that started and has just ended, in any way. Its Outcome has the
	// verdicts, but not yet the scores.
	Summary(game *Game[B]) Summary
}

// Table is what a board is dealt for.
type Table struct {
	// Seats is 1 or 2.
	Seats int
	Seed  chance.Seed
	// Daily asks for a day's puzzle; the request then has no settings.
	Daily bool
}

// Status is the state of play on a board.
type Status struct {
	// Turn is the seat to move, unless the game is Over.
	Turn int
	// NotBefore holds the turn back: a bot waits for it, and the turn limit runs from it.
	NotBefore time.Time
	Over      bool
	// Winner is a seat, or Nobody: a draw between two seats, a loss for one.
	Winner int
}

// Turn is one seat's chance to change the board.
type Turn[B any] struct {
	*Game[B]
	Seat int
	Now  time.Time
}

// Level returns the level of the bot whose turn it is.
func (t Turn[B]) Level() matchv1.Level { return t.Seats[t.Seat].Bot }

// BotSeed returns the seed of the seat's bot, the same throughout the game.
func (t Turn[B]) BotSeed() chance.Seed { return t.Seed.Derive("bot", int64(t.Seat)) }

// Summary is a finished game in figures.
type Summary struct {
	// Tallies has one for each seat. The Host sets the score to 0 for a seat that gave up or ran
	// out of time, and in a game without a verdict.
	Tallies []Tally
	// Share tells how the game went without giving its puzzle away. The Host adds a title line.
	Share string
}

// Tally is one seat's score and moves.
type Tally struct {
	Score int `json:"score"`
	Moves int `json:"moves"`
}

// Me is a seat for the creator.
func Me() *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_Me{Me: true}}
}

// OpenSeat is a seat for whoever brings the invite code.
func OpenSeat() *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_Open{Open: true}}
}

// BotSeat is a seat for a bot.
func BotSeat(level matchv1.Level) *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_BotLevel{BotLevel: level}}
}

// CreateRequest is any game's request to create. It also has the optional field seed, and may have bot.
type CreateRequest interface {
	Request
	GetDaily() string
	GetMatch() *matchv1.MatchOptions
}

// Request is any write that is safe to repeat under its request id.
type Request interface {
	proto.Message
	GetRequestId() string
}

// GameRequest is a write to one game. It may also have the optional field expected_version.
type GameRequest interface {
	Request
	GetId() string
}
