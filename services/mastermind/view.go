package mastermind

import (
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/numbers"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
)

var modes = map[mastermind.Mode]mastermindv1.Mode{
	mastermind.Solo:      mastermindv1.Mode_MODE_SOLO,
	mastermind.Duel:      mastermindv1.Mode_MODE_DUEL,
	mastermind.Codemaker: mastermindv1.Mode_MODE_CODEMAKER,
}

func (rules) View(game *match.Game[*board], viewer match.Viewer) *mastermindv1.Game {
	b := game.Board
	view := &mastermindv1.Game{
		Id:             game.ID,
		Version:        game.Version,
		State:          game.State(),
		Match:          viewer.Match,
		Mode:           modes[b.Mode],
		Pegs:           int32(b.Pegs),
		Colors:         int32(b.Colors),
		Duplicates:     !b.NoDuplicates,
		MaxGuesses:     int32(b.MaxGuesses),
		Guesses:        guessViews(b),
		GuessesLeft:    int32(b.MaxGuesses - len(b.Guesses)),
		AwaitingSecret: b.AwaitingSecret() && !game.Finished(),
	}
	seat := game.ViewingSeat(viewer)
	if game.Finished() || b.IsMaker(seat) {
		view.Secret = numbers.Int32s(b.Secret)
	}
	if seat == match.Nobody || b.IsMaker(seat) {
		return view
	}
	hints := min(game.Seats[seat].Hints, len(b.Secret))
	for index, digit := range b.Secret[:hints] {
		view.Hints = append(view.Hints, &mastermindv1.Hint{Index: int32(index), Digit: int32(digit)})
	}
	if game.Finished() {
		view.Score = int32(game.Outcome.Standings[seat].Score)
	} else {
		view.Score = int32(b.Settings().Score(b.GuessesBy(seat)+1, hints))
	}
	return view
}

func guessViews(b *board) []*mastermindv1.Guess {
	views := make([]*mastermindv1.Guess, len(b.Guesses))
	for i, row := range b.Rows() {
		views[i] = &mastermindv1.Guess{
			Code:    numbers.Int32s(row.Guess),
			Exact:   int32(row.Exact),
			Partial: int32(row.Partial),
			Pattern: row.Pattern(b.Pegs),
			Seat:    int32(b.SeatOfRow(i)),
		}
	}
	return views
}
