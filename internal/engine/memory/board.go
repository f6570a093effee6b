package memory

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/engine/referee"
)

// Board is a game laid out in rows, as a referee.Game.
type Board struct {
	*Game
	Size Size
}

// Pick is a move: the index of the card to flip.
type Pick int

func (p Pick) String() string { return strconv.Itoa(int(p)) }

func (b Board) Status() referee.Status {
	return referee.Status{Turn: b.ToMove(), Over: b.Over(), Winner: b.Winner()}
}

func (b Board) LegalMoves() (moves []string) {
	for _, index := range b.Legal() {
		moves = append(moves, Pick(index).String())
	}
	return moves
}

func (b Board) ParseMove(text string) (referee.Move, error) {
	index, err := strconv.Atoi(text)
	if err != nil {
		return nil, referee.Unreadable(text, fmt.Sprintf("a card's index from 0 to %d", len(b.deck)-1))
	}
	return Pick(index), nil
}

func (b Board) Apply(move referee.Move) error {
	_, err := b.Flip(int(move.(Pick)))
	return err
}

// Text draws a face-down card as its index, an open one as its value in brackets, and a removed one
// as a dash. Text has no moment at which cards turn back, so the last turn is told until the next flip.
func (b Board) Text(int) string {
	var text strings.Builder
	for index, card := range b.Cards(false) {
		label := [...]string{FaceDown: strconv.Itoa(index), FaceUp: "[" + strconv.Itoa(card.Value) + "]", Removed: "-"}[card.Face]
		text.WriteString(strings.Repeat(" ", 5-len(label)) + label)
		if (index+1)%b.Size.Columns == 0 {
			text.WriteByte('\n')
		}
	}
	if open, ok := b.Open(); ok {
		fmt.Fprintf(&text, "Card %d is face up and shows %d.\n", open.Index, open.Value)
	} else if last, ok := b.LastTurn(); ok {
		fmt.Fprintf(&text, "Last turn: card %d showed %d and card %d showed %d.\n", last.First.Index, last.First.Value, last.Second.Index, last.Second.Value)
	}
	fmt.Fprintf(&text, "Pairs left: %d", b.PairsLeft())
	return text.String()
}
