// Package referee declares the questions that every game answers. Whatever works for any game, such
// as a stored game's life or play in text, is written once on these.
package referee

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/refusal"
)

const (
	// Nobody stands where a seat's number could, but none does. Seats are numbered from 0.
	Nobody = engine.Nobody
	// MaxListed is the most moves that LegalMoves lists.
	MaxListed = 1000
)

// Game is one game's whole state, secrets included, with its rules. It knows no players and no clock.
type Game interface {
	// Status says whose turn it is, or how the rules have ended the game.
	Status() Status
	// LegalMoves returns the text of each move that Apply would take. It is empty once the game is
	// over, and where there are more than MaxListed.
	LegalMoves() []string
	// ParseMove reads a move as its String method writes it. Apply says whether it is legal.
	ParseMove(text string) (Move, error)
	// FindMoves returns the start and end of each part of a longer text that has the form of a move.
	FindMoves(text string) [][]int
	// Apply makes a move for the seat whose turn it is. A refusal changes nothing.
	Apply(move Move) error
	// Rules explains the game under its settings, and how a move is written.
	Rules() string
	// Text shows the game as a seat may see it, or for Nobody as a spectator may.
	Text(seat int) string
	// Compact shows no more than Text does, in a few short lines of emoji.
	Compact(seat int) string
}

// Move is a move in one game's own type. Giving it to another game is a bug, and panics.
type Move interface {
	String() string
}

// Status is the state of play.
type Status = engine.Status

// Grade sets a move beside optimal play, by what the mover could know.
type Grade struct {
	Move Move
	// Regret runs from 0, for an optimal move, to 1.
	Regret float64
	// Best is an optimal move or the best that was found, and nil if none was.
	Best Move
	// Exact says that Regret and Best are proved.
	Exact bool
}

// Keycap returns the emoji of a digit.
func Keycap(digit int) string { return string('0'+rune(digit)) + "\ufe0f\u20e3" }

// ErrOver refuses a move in a game that has ended.
var ErrOver = refusal.NotNow("GAME_OVER", "the game is over")

// Unreadable refuses a text that is no move. form describes what a move looks like.
func Unreadable(text, form string) error {
	return refusal.Invalid("MOVE_UNREADABLE", "%.40q is not a move: a move is %s", text, form)
}
