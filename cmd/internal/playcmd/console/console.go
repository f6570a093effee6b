// Package console runs any game in one of two ways: on the whole screen with keys, or as a
// dialogue of plain lines. A key only ever stands for a line, so both ways share every move.
package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/parlor/parlor/cmd/internal/cli"
)

// Game is a series of games of one kind. Its methods are called from one goroutine, but for Await.
type Game interface {
	// Start begins the first game, or the next.
	Start(ctx context.Context) error
	Phase() Phase
	Frame() Frame
	Help() Help
	// News returns what has happened since it was last called, a sentence each.
	News() []string
	// Key moves the cursor, or returns the entry that the key stands for. It refuses with a Mistake.
	Key(key string) (entry string, err error)
	// Enter makes a move in the phase Playing. Any error but a Mistake ends the session.
	Enter(ctx context.Context, entry string) error
	// Await looks again, after a while, in the phase Waiting. It may run beside Key and Frame, and
	// so changes nothing: calling update does.
	Await(ctx context.Context) (update func(), err error)
	// Leave is called last, also when ctx has ended. It reports whether there is a game to come back to.
	Leave(ctx context.Context) (kept bool)
}

// Phase says who has to act.
type Phase int

const (
	// Playing waits for an entry.
	Playing Phase = iota
	// Waiting waits for an opponent or for the clock.
	Waiting
	// Over has a result.
	Over
)

// Frame is the picture of a game.
type Frame struct {
	Title, Board string
	// Status says what to enter, what is awaited, or how the game ended.
	Status string
	// Offering says that the status offers a bot, which OfferKey takes in the phase Waiting.
	Offering bool
}

// OfferKey takes the bot that a Frame offers. In lines it is the entry "bot".
const OfferKey = "b"

// Help tells how to play.
type Help struct {
	Rules string
	// Entries is for lines, and Keys for the screen.
	Entries, Keys string
}

// Mistake is an entry that changed nothing. The player is told, and asked again.
type Mistake string

func (m Mistake) Error() string { return string(m) }

// Mistakef formats a Mistake.
func Mistakef(format string, args ...any) error { return Mistake(fmt.Sprintf(format, args...)) }

const playAgain = "play again? y/n"

// errQuit is the player's wish to stop.
var errQuit = errors.New("quit")

// Console is where the player sits.
type Console struct {
	Pen Pen
	in  io.Reader
	out io.Writer
}

// New returns a console that uses the whole screen if both ends are a capable terminal, unless
// plain lines are asked for.
func New(in io.Reader, out io.Writer, plain bool) Console {
	screen := !plain && cli.IsTerminal(in) && cli.IsTerminal(out) && os.Getenv("TERM") != "dumb"
	return Console{Pen: Pen{Screen: screen, Color: screen && os.Getenv("NO_COLOR") == ""}, in: in, out: out}
}

// Play goes on from a started game until the player stops, the input ends or ctx is done, none of
// which is an error.
func (c Console) Play(ctx context.Context, game Game) error {
	play := c.playLines
	if c.Pen.Screen {
		play = c.playScreen
	}
	if err := play(ctx, game); !errors.Is(err, errQuit) && ctx.Err() == nil {
		return err
	}
	return nil
}
