package host

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
)

// dailyClaim is the key of the receipt that gives a player one game for each day's puzzle. It
// outlasts the day, so a copy opened after midnight cannot show the answer to a ranked game.
func dailyClaim(player, day string) []byte { return fingerprint("daily", player, day) }

func (h *Host[R, B, V]) createDaily(ctx context.Context, caller auth.Caller, req R, receipt gamestore.Receipt) (*record[B], error) {
	if err := match.CheckDailyRequest(req); err != nil {
		return nil, err
	}
	today := h.config.Calendar.Today()
	day, err := h.config.Calendar.Day(req.GetDaily())
	if err != nil {
		return nil, err
	}
	claim, err := h.games.FindReceipt(ctx, dailyClaim(caller.Player, day))
	if err != nil {
		return nil, err
	}
	if claim.Stored {
		return h.reopenDaily(ctx, claim.GameID, caller, receipt)
	}

	game, err := h.seatedGame(ctx, caller, req)
	if err != nil {
		return nil, err
	}
	puzzle, err := h.dailyPuzzle(ctx, caller.Realm, day, match.SettingsOf(req), len(game.Seats))
	if err != nil {
		return nil, err
	}
	game.Board, game.Setup = puzzle.Board, puzzle.Setup
	game.Daily, game.Ranked = day, day >= today
	game.StartIfSeated(h.games.now())
	game.attach(caller.Player, claim)
	game.attach(caller.Player, receipt)
	if err = h.games.save(ctx, game); err == nil && game.Ranked && h.config.ReportStart != nil {
		h.config.ReportStart(caller, day)
	}
	return game, err
}

// reopenDaily returns the game that a player already has, and brings it back if it was deleted.
func (h *Host[R, B, V]) reopenDaily(ctx context.Context, id string, caller auth.Caller, receipt gamestore.Receipt) (*record[B], error) {
	game, err := h.games.load(ctx, id, nil)
	if err != nil || (receipt.Key == nil && !slices.Contains(game.DeletedBy, caller.Player)) {
		return game, err
	}
	game.DeletedBy = nil
	game.attach(caller.Player, receipt)
	return game, h.games.save(ctx, game)
}

// dailyPuzzle is drawn at random on the first request and then stored, so it cannot be derived, and no
// upgrade or new key can change it.
func (h *Host[R, B, V]) dailyPuzzle(ctx context.Context, realm, day string, settings R, seats int) (match.Puzzle[B], error) {
	data, err := h.games.Daily(ctx, realm, day, func() ([]byte, error) {
		terms := match.Terms{Seats: seats, Seed: chance.Fresh(), Daily: true}
		board, setup, err := h.rules.Deal(ctx, settings, terms)
		if err != nil {
			return nil, err
		}
		setup.Seed = terms.Seed
		return match.Encode(&match.Puzzle[B]{Setup: setup, Board: board})
	})
	if err != nil {
		return match.Puzzle[B]{}, err
	}
	return match.DecodePuzzle[B](data)
}
