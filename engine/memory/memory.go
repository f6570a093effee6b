// Package memory referees Memory for one seat or two, and plays and grades flips. Cards are indexed
// from 0, row by row, and their values run from 1. There is no clock: a miss is face down again at once.
package memory

import (
	"cmp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/refusal"
)

// Settings say how large the grid is, and how many play. A zero number asks for the default.
type Settings struct {
	// Rows and Columns are each 2 to 12, and 6 by default. They must make an even number of cards.
	Rows, Columns int
	// Seats is 1 or 2, and 1 by default.
	Seats int
}

// Game is a shuffled grid and the flips made on it. It is for one goroutine at a time.
type Game struct{ board memory.Board }

// NewGame deals the cards of a seed, as a server does.
func NewGame(s Settings, seed int64) (*Game, error) {
	size := memory.Size{Rows: cmp.Or(s.Rows, memory.Medium.Rows), Columns: cmp.Or(s.Columns, memory.Medium.Columns)}
	seats := cmp.Or(s.Seats, 1)
	if err := size.Validate(); err != nil {
		return nil, err
	}
	if seats < 1 || seats > memory.MaxSeats {
		return nil, refusal.Invalid("INVALID_SEATS", "a game of Memory has one seat or two, not %d", seats)
	}
	game, err := memory.Replay(memory.Deal(size, chance.FromInt(seed).Rand()), seats, nil)
	return &Game{memory.Board{Game: game, Size: size}}, err
}

// Flip turns a card for the seat to move, and returns its value. A refusal changes nothing.
func (g *Game) Flip(index int) (int, error) { return g.board.Flip(index) }

// LegalMoves returns the face-down cards in order, or none once the game is over.
func (g *Game) LegalMoves() []int { return g.board.Legal() }

// Pairs returns how many pairs each seat has taken.
func (g *Game) Pairs() (pairs []int) {
	for seat := range g.board.Seats() {
		pairs = append(pairs, g.board.Pairs(seat))
	}
	return pairs
}

// Status says whose turn it is, or how the game has ended.
func (g *Game) Status() engine.Status { return g.board.Status() }

// BotMove returns the card that a bot would flip, knowing only what has been shown. Give it one seed for
// the whole game, since the seed decides when the weaker levels forget each card.
func (g *Game) BotMove(level engine.Level, seed int64) (int, error) {
	if g.board.Over() {
		return 0, referee.ErrOver
	} else if err := level.Validate(); err != nil {
		return 0, err
	}
	return memory.Choose(g.board.Shown(), level, chance.FromInt(seed)), nil
}

// Grade sets a flip beside the best one for a player with a perfect memory.
type Grade struct {
	// Regret is from 0 for an optimal flip to 1. Alone, it is the expected number of moves lost.
	Regret float64
	Best   int
	// Exact says that Regret is proved and Best optimal.
	Exact bool
}

// GradeMove grades a flip that the seat to move has yet to make, by what has been shown and not by luck.
func (g *Game) GradeMove(index int) (Grade, error) {
	grade, err := g.board.GradeFlip(index)
	return Grade{grade.Regret, grade.Best, grade.Exact}, err
}
