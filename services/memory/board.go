package memory

import (
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/refusal"
)

// board is a game of Memory with its clock. Its JSON is the stored format.
type board struct {
	Rows        int           `json:"rows"`
	Columns     int           `json:"columns"`
	Seats       int           `json:"seats"`
	RevealDelay time.Duration `json:"reveal_delay"`
	Deck        memory.Deck   `json:"deck"`
	Flips       []int         `json:"flips"`
	LastFlip    time.Time     `json:"last_flip,omitzero"`

	// cards follows from the deck and the flips.
	cards *memory.Game
}

func (b *board) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	type stored board
	if err := json.UnmarshalDecode(in, (*stored)(b)); err != nil {
		return err
	}
	return b.replay()
}

func (b *board) replay() (err error) {
	b.cards, err = memory.Replay(b.Deck, b.Seats, b.Flips)
	return err
}

// revealEnd returns when the last move's two cards go down or away, or zero in the middle of a move.
func (b *board) revealEnd() time.Time {
	if len(b.Flips) == 0 || len(b.Flips)%2 == 1 || b.RevealDelay == 0 {
		return time.Time{}
	}
	return b.LastFlip.Add(b.RevealDelay)
}

func (b *board) flip(index int, now time.Time) (value int, err error) {
	if left := b.revealEnd().Sub(now); left > 0 {
		return 0, refusal.NotNow("REVEAL_IN_PROGRESS",
			"two cards are still face up; flip again in %v", max(left.Round(time.Millisecond), time.Millisecond)).After(left)
	}
	if value, err = b.cards.Flip(index); err != nil {
		return 0, err
	}
	b.Flips, b.LastFlip = append(b.Flips, index), now
	return value, nil
}
