// Package matchtest is a toy game for testing the life that all games share. The seats take turns to
// add 1 or 2 to a count, and whoever reaches 5 wins.
package matchtest

import (
	"context"
	"strconv"

	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

// The toy borrows Memory's requests, of which it reads only the fields that all games share.
type (
	// Create is its request to create a game.
	Create = memoryv1.CreateGameRequest
	// Write is its request for any other write.
	Write = memoryv1.FlipRequest
)

// Add is a move.
type Add int

func (a Add) String() string { return strconv.Itoa(int(a)) }

// Board is the toy's match.Board.
type Board struct {
	Count, Moves int
}

func (*Board) Restore() error { return nil }

func (b *Board) Status() referee.Status {
	return referee.Status{Turn: b.Moves % 2, Over: b.Count >= 5, Winner: 1 - b.Moves%2}
}

func (*Board) LegalMoves() []string { return []string{"1", "2"} }

func (*Board) ParseMove(text string) (referee.Move, error) {
	n, err := strconv.Atoi(text)
	return Add(n), err
}

func (b *Board) Apply(move referee.Move) error {
	if move != Add(1) && move != Add(2) {
		return refusal.Invalid("MOVE_UNREADABLE", "add 1 or 2")
	}
	b.Count, b.Moves = b.Count+int(move.(Add)), b.Moves+1
	return nil
}

func (*Board) FindMoves(text string) [][]int { return referee.FindNumbers(text) }

func (*Board) Rules() string { return "Add 1 or 2, and win by reaching 5." }

func (b *Board) Compact(int) string { return referee.Keycap(b.Count) }

func (b *Board) Text(int) string { return strconv.Itoa(b.Count) }

func (b *Board) Summary(*match.Match) match.Summary {
	return match.Summary{Title: "Toy", Share: b.Text(0), Tallies: []match.Tally{{Score: 10}, {Score: 20}}}
}

// View is the toy's view.
type View struct {
	*matchv1.Match
	ID      string
	Version int32
	Count   int
}

// Rules is the toy's match.Rules. Its bot adds 1, after calling Think if that is set.
type Rules struct {
	Think func(context.Context) error
}

func (Rules) DefaultSeats(*Create) []*matchv1.SeatRequest {
	return []*matchv1.SeatRequest{match.Me(), match.Me()}
}

func (Rules) Deal(context.Context, *Create, match.Terms) (*Board, match.Setup, error) {
	return &Board{}, match.Setup{Mode: "five"}, nil
}

func (Rules) View(game *match.Game[*Board], viewer match.Viewer) View {
	return View{viewer.Match, game.ID, game.Version, game.Board.Count}
}

func (r Rules) BotMove(ctx context.Context, _ *match.Game[*Board]) (referee.Move, error) {
	if r.Think != nil {
		return Add(1), r.Think(ctx)
	}
	return Add(1), nil
}
