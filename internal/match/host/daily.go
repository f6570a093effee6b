package host

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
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
	days := h.config.Realm(caller.Realm).Calendar
	today := days.Today()
	day, err := days.Day(req.GetDaily())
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
	row, err := h.beginDaily(ctx, caller.Realm, day)
	if err != nil {
		return nil, err
	}
	game.Ranked = day >= today
	if err := game.startDaily(row, h.games.now()); err != nil {
		return nil, err
	}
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

func (r *record[B]) startDaily(row gamestore.Daily, now time.Time) error {
	puzzle, err := match.DecodePuzzle[B](row.Data)
	if err == nil {
		r.Board, r.Setup, r.Daily = puzzle.Board, puzzle.Setup, row.Day
		r.StartIfSeated(now)
	}
	return err
}

// beginDaily fixes a day, and returns its puzzle. It reads the row again after fixing it, since an
// editor may have changed it up to that moment.
func (h *Host[R, B, V]) beginDaily(ctx context.Context, realm, day string) (gamestore.Daily, error) {
	for {
		row, err := h.daily(ctx, realm, day)
		if err != nil || row.Begun {
			return row, err
		}
		if err := h.games.BeginDaily(ctx, realm, day); err != nil {
			return row, err
		}
	}
}

// daily returns a day's puzzle. Unless an editor chose it, it is drawn at random on the first request
// and then stored, so it cannot be derived, and no upgrade or new key can change it.
func (h *Host[R, B, V]) daily(ctx context.Context, realm, day string) (gamestore.Daily, error) {
	for {
		stored, err := h.games.Dailies(ctx, realm, day, day)
		if err != nil || stored[day].Begun {
			return stored[day], err
		}
		week, err := h.games.Weekdays(ctx, realm)
		if err != nil || stands(stored[day], week) {
			return stored[day], err
		}
		if err := h.drawDaily(ctx, realm, day, week[calendar.Weekday(day)]); err != nil {
			return gamestore.Daily{}, err
		}
	}
}

// stands reports whether a stored puzzle is the one that readers get. One that was only drawn for a
// preview gives way when its weekday's settings change.
func stands(row gamestore.Daily, week gamestore.Weekdays) bool {
	return row.Day != "" && (row.Begun || row.Chosen || bytes.Equal(row.Settings, week[calendar.Weekday(row.Day)]))
}

func (h *Host[R, B, V]) drawDaily(ctx context.Context, realm, day string, usual []byte) error {
	settings, err := match.ParseSettings[R](usual)
	if err != nil {
		return err
	}
	row, _, err := h.dealDaily(ctx, day, settings)
	if err != nil {
		return err
	}
	row.Settings = usual // byte for byte, as stands compares them
	return h.games.DrawDaily(ctx, realm, row)
}

// dealDaily deals a day's puzzle without storing it, and reports whether the settings brought it along.
func (h *Host[R, B, V]) dealDaily(ctx context.Context, day string, settings R) (row gamestore.Daily, brought bool, err error) {
	if proto.Size(settings) == 0 {
		settings = match.DailyRequest[R]("") // in place of nil
	}
	if err := cmp.Or(ctx.Err(), match.CheckDailySettings(settings)); err != nil {
		return row, false, err
	}
	terms := match.Terms{Seats: h.dailySeats(), Seed: chance.FromOptional(match.ChosenSeed(settings)), Daily: true}
	board, setup, err := h.rules.Deal(ctx, match.SettingsOf(settings), terms)
	if err != nil {
		return row, false, err
	}
	// Readers do not know an editor's own puzzle, so it sets records like any other.
	brought, setup.Custom, setup.Seed = setup.Custom, false, terms.Seed
	row.Day = day
	if row.Settings, err = proto.Marshal(settings); err == nil {
		row.Data, err = match.Encode(&match.Puzzle[B]{Setup: setup, Board: board})
	}
	return row, brought, err
}

func (h *Host[R, B, V]) dailySeats() int {
	return len(h.rules.DefaultSeats(match.DailyRequest[R]("today")))
}
