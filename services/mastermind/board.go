package mastermind

import (
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/refusal"
)

// mode says who sets the secret and who breaks it.
type mode string

const (
	solo      mode = "solo"
	duel      mode = "duel"
	codemaker mode = "codemaker"
)

// The seats of a codemaker game.
const (
	makerSeat   = 0
	breakerSeat = 1
)

// board is a game of Mastermind. Its JSON is the stored format.
type board struct {
	Mode         mode `json:"mode"`
	Pegs         int  `json:"pegs"`
	Colors       int  `json:"colors"`
	NoDuplicates bool `json:"no_duplicates,omitzero"`
	MaxGuesses   int  `json:"max_guesses"`
	// Secret is empty until a codemaker sets it.
	Secret  mastermind.Code   `json:"secret,omitzero"`
	Guesses []mastermind.Code `json:"guesses,omitzero"`
}

func (b *board) settings() mastermind.Settings {
	return mastermind.Settings{
		Shape:      mastermind.Shape{Pegs: b.Pegs, Colors: b.Colors, NoDuplicates: b.NoDuplicates},
		MaxGuesses: b.MaxGuesses,
	}
}

func (b *board) rows() []mastermind.Row {
	rows := make([]mastermind.Row, len(b.Guesses))
	for i, guess := range b.Guesses {
		rows[i] = mastermind.Row{Guess: guess, Feedback: mastermind.Judge(b.Secret, guess)}
	}
	return rows
}

func (b *board) awaitingSecret() bool { return len(b.Secret) == 0 }

func (b *board) isMaker(seat int) bool { return b.Mode == codemaker && seat == makerSeat }

// seatOfRow returns the seat that fills a row, counted from 0.
func (b *board) seatOfRow(row int) int {
	switch b.Mode {
	case duel:
		return row % 2
	case codemaker:
		return breakerSeat
	default:
		return 0
	}
}

func (b *board) guessesBy(seat int) (count int) {
	for row := range b.Guesses {
		if b.seatOfRow(row) == seat {
			count++
		}
	}
	return count
}

// cracker returns the seat that has guessed the secret, if one has.
func (b *board) cracker() (seat int, ok bool) {
	last := len(b.Guesses) - 1
	if last < 0 || mastermind.Judge(b.Secret, b.Guesses[last]).Exact < b.Pegs {
		return 0, false
	}
	return b.seatOfRow(last), true
}

var errSecretNotSet = refusal.NotNow("SECRET_NOT_SET", "you are the codemaker, and your one move is to set the secret")

func (b *board) guess(code mastermind.Code) error {
	if b.awaitingSecret() {
		return errSecretNotSet
	}
	if err := b.settings().Check(code); err != nil {
		return err
	}
	b.Guesses = append(b.Guesses, code)
	return nil
}

func (b *board) setSecret(code mastermind.Code) error {
	if !b.awaitingSecret() {
		return refusal.NotNow("SECRET_ALREADY_SET", "the secret is already set; your move is to guess it")
	}
	if err := b.settings().Check(code); err != nil {
		return err
	}
	b.Secret = code
	return nil
}
