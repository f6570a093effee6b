package match

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/referee"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Board is a pointer to one game's state. It is stored as JSON.
type Board interface {
	comparable
	referee.Game
	// Restore works out whatever the JSON leaves out, and fails if play cannot have led to what it holds.
	Restore() error
	// Summary sums up a game that started and has just ended, in any way. The match's Outcome has the
	// verdicts, but not yet the scores.
	Summary(m *Match) Summary
}

// Paced is what a Board also has if time must pass between some of its moves.
type Paced interface {
	// ApplyAt is Apply for a move made at a time. It refuses one that comes too early.
	ApplyAt(move referee.Move, now time.Time) error
	// NotBefore returns when the next turn of a bot, or of a person, begins. The turn limit runs from then.
	NotBefore(bot bool) time.Time
	// At returns the game as it looks at a time, for showing it in text.
	At(now time.Time) referee.Game
}

// Rules joins a game's Board to its protos: R is the game's create request, and V its view. The
// methods keep no state, and may run more than once for one call.
type Rules[R CreateRequest, B Board, V any] interface {
	// DefaultSeats says who plays when the request names neither seats nor a bot.
	DefaultSeats(req R) []*matchv1.SeatRequest
	// Deal sets up a board from the game's own fields of req. It refuses settings, and numbers of
	// seats, that the game cannot be played with. The same terms must give the same board.
	Deal(ctx context.Context, req R, terms Terms) (B, Setup, error)
	// View returns what one viewer may see, and nothing more. It shares no memory with the board,
	// which the next move may change while the view is on its way.
	View(game *Game[B], viewer Viewer) V
	// BotMove chooses the move of the bot whose turn it is. After an error it is asked again later.
	BotMove(ctx context.Context, game *Game[B]) (referee.Move, error)
}

// Terms are what a deal depends on besides the game's own settings.
type Terms struct {
	// Seats is 1 or 2.
	Seats int
	Seed  chance.Seed
	// Daily asks for a day's puzzle; the request then has an editor's settings, or none.
	Daily bool
}

// Summary is a finished game in figures.
type Summary struct {
	// Title is the name of the game, for the first line of the text to share.
	Title string
	// Tallies has one for each seat. Its score is dropped for a seat that gave up or ran out of
	// time, and in a game without a verdict.
	Tallies []Tally
	// Share tells how the game went without giving its puzzle away.
	Share string
}

// Tally is one seat's score and moves.
type Tally struct {
	Score int `json:"score"`
	Moves int `json:"moves"`
}
