package match

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
)

// dailyPuzzle is a realm's puzzle for one day. It is drawn at random on the first request and then
// stored, so it cannot be derived, and no upgrade or new key can change it.
type dailyPuzzle[B any] struct {
	Setup
	Board B `json:"board"`
}

// dailyClaim is the key of the receipt that gives a player one game for each day's puzzle. It
// outlasts the day, so a copy opened after midnight cannot show the answer to a ranked game.
func dailyClaim(player, day string) []byte { return fingerprint("daily", player, day) }

func (h *Host[R, B, V]) createDaily(ctx context.Context, caller auth.Caller, req R, receipt receipt) (*record[B], error) {
	if err := checkDailyRequest(req); err != nil {
		return nil, err
	}
	today := h.config.Calendar.Today()
	day, err := h.config.Calendar.Day(req.GetDaily())
	if err != nil {
		return nil, err
	}
	claim, err := h.findReceipt(ctx, dailyClaim(caller.Player, day))
	if err != nil {
		return nil, err
	}
	if claim.stored {
		return h.reopenDaily(ctx, claim.gameID, caller, receipt)
	}

	game, err := h.seatedGame(ctx, caller, req)
	if err != nil {
		return nil, err
	}
	puzzle, err := h.dailyPuzzle(ctx, caller.Realm, day, settingsOf(req), len(game.Seats))
	if err != nil {
		return nil, err
	}
	game.Board, game.Setup = puzzle.Board, puzzle.Setup
	game.Daily, game.Ranked = day, day >= today
	h.startIfSeated(game)
	game.attach(caller.Player, claim)
	game.attach(caller.Player, receipt)
	return game, h.save(ctx, game)
}

func checkDailyRequest(req CreateRequest) error {
	field := firstSetField(req, "request_id", "daily", "match")
	if field == "" {
		field = firstSetField(req.GetMatch(), "label", "hints_allowed")
	}
	if field != "" {
		return refusal.Invalid("DAILY_IS_FIXED", "a daily puzzle is the same for everyone, so it takes no %s", field)
	}
	return nil
}

// reopenDaily returns the game that a player already has, and brings it back if it was deleted.
func (h *Host[R, B, V]) reopenDaily(ctx context.Context, id string, caller auth.Caller, receipt receipt) (*record[B], error) {
	game, err := h.load(ctx, id)
	if err != nil || (receipt.key == nil && !slices.Contains(game.DeletedBy, caller.Player)) {
		return game, err
	}
	game.DeletedBy = nil
	game.attach(caller.Player, receipt)
	return game, h.save(ctx, game)
}

func (h *Host[R, B, V]) dailyPuzzle(ctx context.Context, realm, day string, settings R, seats int) (puzzle dailyPuzzle[B], err error) {
	read := func() ([]byte, error) {
		return store.Column[[]byte](h.db.QueryRow(ctx, "SELECT data FROM dailies WHERE realm = $1 AND day = $2", realm, day))
	}
	data, err := read()
	if errors.Is(err, sql.ErrNoRows) {
		if err := h.drawDaily(ctx, realm, day, settings, seats); err != nil {
			return puzzle, err
		}
		data, err = read() // of several replicas that drew one, the first to store it wins
	}
	if err != nil {
		return puzzle, err
	}
	err = json.Unmarshal(data, &puzzle, storedFormat)
	return puzzle, err
}

func (h *Host[R, B, V]) drawDaily(ctx context.Context, realm, day string, settings R, seats int) error {
	table := Table{Seats: seats, Seed: chance.Fresh(), Daily: true}
	board, setup, err := h.rules.Deal(ctx, settings, table)
	if err != nil {
		return err
	}
	setup.Seed = table.Seed
	data, err := json.Marshal(&dailyPuzzle[B]{Setup: setup, Board: board}, storedFormat)
	if err != nil {
		return err
	}
	_, err = h.db.Exec(ctx, "INSERT INTO dailies (realm, day, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", realm, day, data)
	return err
}
