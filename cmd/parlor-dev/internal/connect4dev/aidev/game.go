package aidev

import (
	"context"
	"fmt"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// player chooses a column in a position, to which the moves led.
type player func(ctx context.Context, position connect4.Position, moves []int) (int, error)

// tally counts games from the side of the player under measurement.
type tally struct {
	wins, draws, losses int
}

// play plays one game, in which the subject has the given color.
func (t *tally) play(ctx context.Context, size connect4.Size, color connect4.Color, subject, opponent player) error {
	position, moves := connect4.Empty(size), []int{}
	for !position.Over() {
		choose := opponent
		if position.Mover() == color {
			choose = subject
		}
		column, err := choose(ctx, position, moves)
		if err == nil {
			position, err = position.Play(column)
		}
		if err != nil {
			return fmt.Errorf("after %s: %w", connect4.FormatMoves(moves), err)
		}
		moves = append(moves, column)
	}
	switch position.Winner() {
	case color:
		t.wins++
	case connect4.None:
		t.draws++
	default:
		t.losses++
	}
	return nil
}

func (t tally) String() string {
	games := max(t.wins+t.draws+t.losses, 1)
	percent := 100 * (float64(t.wins) + float64(t.draws)/2) / float64(games)
	return fmt.Sprintf("%d won, %d drawn, %d lost: %.1f%%", t.wins, t.draws, t.losses, percent)
}

// alternate gives the subject black in even games and red in odd ones.
func alternate(game int) connect4.Color { return connect4.Black + connect4.Color(game%2) }
