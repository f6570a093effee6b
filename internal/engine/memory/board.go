package memory

import (
	"strconv"

	"github.com/parlor/parlor/internal/engine/referee"
)

// Board is a game laid out in rows, as a referee.Game.
type Board struct {
	*Game
	Size Size
	// RevealOver says that a clock has turned the last turn's cards face down again, so that whoever flipped
	// them is no longer told them. Where no clock runs, they are told until that player's next flip.
	RevealOver bool
}

// Pick is a move: the index of the card to flip.
type Pick int

func (p Pick) String() string { return strconv.Itoa(int(p)) }

func (b Board) Status() referee.Status {
	return referee.Status{Turn: b.ToMove(), Over: b.Over(), Winner: b.Winner()}
}

func (b Board) LegalMoves() []string {
	legal := b.Legal()
	moves := make([]string, len(legal))
	for i, index := range legal {
		moves[i] = Pick(index).String()
	}
	return moves
}

func (b Board) Apply(move referee.Move) error {
	_, err := b.Flip(int(move.(Pick)))
	return err
}
