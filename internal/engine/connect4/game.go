package connect4

import (
	"fmt"
	"strconv"

	"github.com/parlor/parlor/internal/engine/referee"
)

// The seats of the two sides.
const BlackSeat, RedSeat = 0, 1

// Game is a whole game, as a referee.Game. Its JSON is the stored format; call Restore after reading it.
type Game struct {
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
	// Moves begin on the empty board. The first Opening of them are the set position.
	Moves   []int `json:"moves"`
	Opening int   `json:"opening,omitzero"`
	// WinIn is the number of drops that black has to win a puzzle, or 0 in an ordinary game.
	WinIn int `json:"win_in,omitzero"`

	position Position
}

// Drop is a move: the column into which a disc falls.
type Drop int

func (d Drop) String() string { return strconv.Itoa(int(d)) }

// NewGame returns a game that starts after the moves of an opening, if there are any.
func NewGame(size Size, opening []int) (Game, error) {
	g := Game{Columns: size.Columns, Rows: size.Rows, Moves: opening, Opening: len(opening)}
	err := g.Restore()
	return g, err
}

// Restore works the position out from the exported fields, and fails if they are no legal game.
func (g *Game) Restore() (err error) {
	if g.Opening < 0 || g.Opening > len(g.Moves) {
		return fmt.Errorf("an opening of %d moves is no part of %d", g.Opening, len(g.Moves))
	}
	g.position, err = Replay(Size{Columns: g.Columns, Rows: g.Rows}, g.Moves)
	return err
}

// Position returns the board as it stands.
func (g *Game) Position() Position { return g.position }

// Drops counts a seat's moves since the set position.
func (g *Game) Drops(seat int) int {
	among := func(moves int) int { return (moves + 1 - seat) / 2 }
	return among(len(g.Moves)) - among(g.Opening)
}

func (g *Game) Status() referee.Status {
	switch {
	case g.position.Winner() != None:
		return referee.Status{Over: true, Winner: int(g.position.Winner() - Black)}
	case g.WinIn > 0 && g.Drops(BlackSeat) >= g.WinIn:
		return referee.Status{Over: true, Winner: RedSeat}
	case g.position.Over():
		return referee.Status{Over: true, Winner: referee.Nobody}
	default:
		return referee.Status{Turn: int(g.position.Mover() - Black), Winner: referee.Nobody}
	}
}

func (g *Game) LegalMoves() (moves []string) {
	if !g.Status().Over {
		for _, column := range g.position.OpenColumns() {
			moves = append(moves, Drop(column).String())
		}
	}
	return moves
}

func (g *Game) Apply(move referee.Move) error {
	if g.Status().Over {
		return referee.ErrOver
	}
	column := int(move.(Drop))
	next, err := g.position.Play(column)
	if err == nil {
		g.position, g.Moves = next, append(g.Moves, column)
	}
	return err
}

// The terms of the points that a player earns. A daily puzzle in which every drop was hinted earns none.
const (
	winPoints       = 500
	emptyCellPoints = 10 // for a win on the board, not by forfeit
	drawPoints      = 250
	hintCost        = 200
)

// Points returns what a seat earns in a game that a seat, or for a draw Nobody, has won.
func (g *Game) Points(seat, winner, hints int) int {
	points := 0
	switch {
	case winner == referee.Nobody:
		points = drawPoints
	case winner == seat && g.position.Winner() == None:
		points = winPoints
	case winner == seat:
		points = winPoints + emptyCellPoints*(g.position.Size().Cells()-g.position.Stones())
	}
	return max(points-hintCost*hints, 0)
}
