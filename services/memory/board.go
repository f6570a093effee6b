package memory

import (
	"errors"
	"time"

	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
)

// board is a game of Memory with its clock, as a match.Paced. Its JSON is the stored format.
type board struct {
	Rows        int           `json:"rows"`
	Columns     int           `json:"columns"`
	SeatCount   int           `json:"seats"`
	RevealDelay time.Duration `json:"reveal_delay"`
	Deck        memory.Deck   `json:"deck"`
	Picks       []int         `json:"flips"`
	LastFlip    time.Time     `json:"last_flip,omitzero"`
	Unknown     match.Unknown `json:",embed"`

	// Board follows from the fields above.
	memory.Board `json:"-"`
}

func (b *board) Restore() (err error) {
	b.Size = memory.Size{Rows: b.Rows, Columns: b.Columns}
	if b.Size.Validate() != nil || b.Size.Cards() != len(b.Deck) {
		return errors.New("the deck does not fill the grid")
	}
	b.Game, err = memory.Replay(b.Deck, b.SeatCount, b.Picks)
	return err
}

// revealEnd returns when the last move's two cards go down or away, or zero in the middle of a move.
func (b *board) revealEnd() time.Time {
	if len(b.Picks) == 0 || len(b.Picks)%2 == 1 || b.RevealDelay == 0 {
		return time.Time{}
	}
	return b.LastFlip.Add(b.RevealDelay)
}

func (b *board) ApplyAt(move referee.Move, now time.Time) error {
	if left := b.revealEnd().Sub(now); left > 0 {
		return refusal.NotNow("REVEAL_IN_PROGRESS",
			"two cards are still face up; flip again in %v", max(left.Round(time.Millisecond), time.Millisecond)).After(left)
	}
	if err := b.Apply(move); err != nil {
		return err
	}
	b.Picks, b.LastFlip = append(b.Picks, int(move.(memory.Pick))), now
	return nil
}

func (b *board) NotBefore(bot bool) time.Time {
	if _, open := b.Open(); open && bot {
		return b.LastFlip.Add(b.RevealDelay / 2) // time to see the bot's first card
	}
	return b.revealEnd()
}

func (b *board) At(now time.Time) referee.Game { return b.at(now) }

func (b *board) at(now time.Time) memory.Board {
	seen := b.Board
	seen.RevealOver = b.RevealDelay > 0 && !now.Before(b.revealEnd())
	return seen
}
