package mastermind

import (
	"strings"

	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/refusal"
)

// Mode says who sets the secret and who breaks it.
type Mode string

// The modes. In a duel two seats take turns at one secret.
const (
	Solo      Mode = "solo"
	Duel      Mode = "duel"
	Codemaker Mode = "codemaker"
)

// The seats of a codemaker game.
const MakerSeat, BreakerSeat = 0, 1

// Game is a whole game, as a referee.Game. Its JSON is the stored format.
type Game struct {
	Mode         Mode `json:"mode"`
	Pegs         int  `json:"pegs"`
	Colors       int  `json:"colors"`
	NoDuplicates bool `json:"no_duplicates,omitzero"`
	MaxGuesses   int  `json:"max_guesses"`
	// Secret is empty until a codemaker sets it.
	Secret  Code   `json:"secret,omitzero"`
	Guesses []Code `json:"guesses,omitzero"`
}

// Secret is the codemaker's one move. Every other move is a Code, which is a guess.
type Secret struct{ Code }

// ErrSecretNotSet refuses a codemaker who guesses, or asks for a hint.
var ErrSecretNotSet = refusal.NotNow("SECRET_NOT_SET", "you are the codemaker, and your one move is to set the secret")

// NewGame returns a game with no secret yet.
func NewGame(settings Settings, mode Mode) Game {
	return Game{Mode: mode, Pegs: settings.Pegs, Colors: settings.Colors, NoDuplicates: settings.NoDuplicates, MaxGuesses: settings.MaxGuesses}
}

// Restore checks a game that has been read from JSON, and fails for fields that play cannot have led to.
func (g *Game) Restore() error {
	err := g.Settings().Validate()
	if err == nil && (!g.AwaitingSecret() || len(g.Guesses) > 0) {
		err = g.Settings().Check(g.Secret)
	}
	for i := 0; err == nil && i < len(g.Guesses); i++ {
		err = g.Settings().Check(g.Guesses[i])
	}
	return err
}

// Settings returns the game's shape and its number of rows.
func (g *Game) Settings() Settings {
	return Settings{Shape{Pegs: g.Pegs, Colors: g.Colors, NoDuplicates: g.NoDuplicates}, g.MaxGuesses}
}

// Rows returns the guesses with their feedback.
func (g *Game) Rows() []Row {
	rows := make([]Row, len(g.Guesses))
	for i, guess := range g.Guesses {
		rows[i] = Row{Guess: guess, Feedback: Judge(g.Secret, guess)}
	}
	return rows
}

// AwaitingSecret reports whether the codemaker has yet to move.
func (g *Game) AwaitingSecret() bool { return len(g.Secret) == 0 }

// IsMaker reports whether a seat sets the secret, and so knows it.
func (g *Game) IsMaker(seat int) bool { return g.Mode == Codemaker && seat == MakerSeat }

// SeatOfRow returns the seat that fills a row, counted from 0.
func (g *Game) SeatOfRow(row int) int {
	switch g.Mode {
	case Duel:
		return row % 2
	case Codemaker:
		return BreakerSeat
	default:
		return 0
	}
}

// GuessesBy counts a seat's guesses.
func (g *Game) GuessesBy(seat int) (count int) {
	for row := range g.Guesses {
		if g.SeatOfRow(row) == seat {
			count++
		}
	}
	return count
}

// Cracker returns the seat that has guessed the secret, if one has.
func (g *Game) Cracker() (seat int, ok bool) {
	last := len(g.Guesses) - 1
	if last < 0 || Judge(g.Secret, g.Guesses[last]).Exact < g.Pegs {
		return 0, false
	}
	return g.SeatOfRow(last), true
}

func (g *Game) Status() referee.Status {
	switch cracker, cracked := g.Cracker(); {
	case g.AwaitingSecret():
		return referee.Status{Turn: MakerSeat, Winner: referee.Nobody}
	case cracked:
		return referee.Status{Over: true, Winner: cracker}
	case len(g.Guesses) < g.MaxGuesses:
		return referee.Status{Turn: g.SeatOfRow(len(g.Guesses)), Winner: referee.Nobody}
	case g.Mode == Codemaker:
		return referee.Status{Over: true, Winner: MakerSeat}
	default:
		return referee.Status{Over: true, Winner: referee.Nobody}
	}
}

func (g *Game) LegalMoves() []string {
	if g.Status().Over || g.Settings().Size() > referee.MaxListed {
		return nil
	}
	codes := []string{""}
	for range g.Pegs {
		var longer []string
		for _, code := range codes {
			for _, digit := range digits[:g.Colors] {
				if !g.NoDuplicates || !strings.ContainsRune(code, digit) {
					longer = append(longer, code+string(digit))
				}
			}
		}
		codes = longer
	}
	return codes
}

func (g *Game) Apply(move referee.Move) error {
	secret, setting := move.(Secret)
	switch {
	case g.Status().Over:
		return referee.ErrOver
	case setting && !g.AwaitingSecret():
		return refusal.NotNow("SECRET_ALREADY_SET", "the secret is already set; your move is to guess it")
	case setting:
		err := g.Settings().Check(secret.Code)
		if err == nil {
			g.Secret = secret.Code
		}
		return err
	case g.AwaitingSecret():
		return ErrSecretNotSet
	}
	err := g.Settings().Check(move.(Code))
	if err == nil {
		g.Guesses = append(g.Guesses, move.(Code))
	}
	return err
}
