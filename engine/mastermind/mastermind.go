// Package mastermind referees Mastermind, and suggests, plays and grades guesses. A code has one
// color for each peg, counted from 0.
package mastermind

import (
	"cmp"
	"context"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
	"github.com/parlor/parlor/internal/engine/referee"
)

// Settings say which codes there are, and how many guesses a game allows. A zero number asks for
// the default.
type Settings struct {
	// Pegs is 2 to 8, and 4 by default. Colors is 2 to 12, and 8 by default.
	Pegs, Colors int
	// NoDuplicates binds secrets and guesses alike.
	NoDuplicates bool
	// MaxGuesses is 1 to 30, and 10 by default.
	MaxGuesses int
}

// Row is a guess and its feedback.
type Row struct {
	Guess []int
	// Exact counts the pegs of the right color in the right place, and Partial those in a wrong place.
	Exact, Partial int
}

// board returns settings and rows in the engine's terms, or refuses them.
func board(s Settings, rows []Row) (settings mastermind.Settings, converted []mastermind.Row, err error) {
	usual := mastermind.Medium
	settings.Shape = mastermind.Shape{Pegs: cmp.Or(s.Pegs, usual.Pegs), Colors: cmp.Or(s.Colors, usual.Colors), NoDuplicates: s.NoDuplicates}
	settings.MaxGuesses = cmp.Or(s.MaxGuesses, usual.MaxGuesses)
	err = settings.Validate()
	for _, row := range rows {
		feedback := mastermind.Feedback{Exact: row.Exact, Partial: row.Partial}
		if err == nil {
			err = cmp.Or(settings.Check(row.Guess), settings.CheckFeedback(feedback))
		}
		converted = append(converted, mastermind.Row{Guess: row.Guess, Feedback: feedback})
	}
	return settings, converted, err
}

// Game is one player's attempt at a secret. It is for one goroutine at a time.
type Game struct{ game mastermind.Game }

// NewGame returns a game with a given secret.
func NewGame(s Settings, secret []int) (*Game, error) {
	settings, _, err := board(s, nil)
	if err != nil {
		return nil, err
	}
	game := mastermind.NewGame(settings, mastermind.Solo)
	if err := game.Apply(mastermind.Secret{Code: slices.Clone(secret)}); err != nil {
		return nil, err
	}
	return &Game{game}, nil
}

// Deal returns the secret of a seed: the same as a server's game with these settings has.
func Deal(s Settings, seed int64) ([]int, error) {
	settings, _, err := board(s, nil)
	if err != nil {
		return nil, err
	}
	return settings.SecretOf(chance.FromInt(seed)), nil
}

// Guess makes a move, and returns it with its feedback. A refusal changes nothing.
func (g *Game) Guess(code []int) (Row, error) {
	if err := g.game.Apply(mastermind.Code(slices.Clone(code))); err != nil {
		return Row{}, err
	}
	return g.row(code), nil
}

func (g *Game) row(guess []int) Row {
	feedback := mastermind.Judge(g.game.Secret, guess)
	return Row{slices.Clone(guess), feedback.Exact, feedback.Partial}
}

// Rows returns the guesses so far.
func (g *Game) Rows() (rows []Row) {
	for _, guess := range g.game.Guesses {
		rows = append(rows, g.row(guess))
	}
	return rows
}

// Status says whether the game is over, and whether seat 0 has won it.
func (g *Game) Status() engine.Status { return g.game.Status() }

// Suggestion is the engine's next guess.
type Suggestion struct {
	Guess []int
	// Exact says that the guess is proved to need the fewest guesses on average.
	Exact bool
	// CodesLeft counts the codes that fit every row. It is Estimated if ctx ended during the count.
	CodesLeft int
	Estimated bool
}

// Suggest returns the best guess that some milliseconds of search find, the same on any machine. It
// refuses rows that no code fits.
func Suggest(ctx context.Context, s Settings, rows []Row) (Suggestion, error) {
	settings, known, err := board(s, rows)
	if err != nil {
		return Suggestion{}, err
	}
	found, err := breaker.Suggest(ctx, breaker.Question{Shape: settings.Shape, Rows: known})
	return Suggestion{found.Guess, found.Exact, found.CodesLeft, found.Estimated}, err
}

// BotMove returns the guess of a bot that breaks a code alone. It follows from the arguments, and
// fails if ctx ends first.
func BotMove(ctx context.Context, s Settings, rows []Row, level engine.Level, seed int64) ([]int, error) {
	settings, known, err := board(s, rows)
	if err = cmp.Or(err, level.Validate()); err != nil {
		return nil, err
	}
	if len(rows) >= settings.MaxGuesses || slices.ContainsFunc(known, mastermind.Row.Cracked) {
		return nil, referee.ErrOver
	}
	return breaker.Bot{Level: level, Settings: settings, Seed: chance.FromInt(seed)}.Guess(ctx, known)
}

// Grade sets a guess beside the best one.
type Grade struct {
	// Regret is the expected number of guesses lost, from 0 for an optimal guess to 1.
	Regret float64
	Best   []int
	// Exact says that Regret is proved and Best optimal. Otherwise they are the search's estimates.
	Exact bool
}

// GradeMove grades a guess that is to follow some rows, by what they tell and not by luck. It fails
// if ctx ends first.
func GradeMove(ctx context.Context, s Settings, rows []Row, guess []int) (Grade, error) {
	settings, known, err := board(s, rows)
	if err != nil {
		return Grade{}, err
	}
	loss, err := breaker.GradeGuess(ctx, settings.Shape, known, guess)
	return Grade{loss.Regret, loss.Best, loss.Exact}, err
}
