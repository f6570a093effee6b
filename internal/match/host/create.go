package host

import (
	"context"
	"sync"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/refusal"
)

// Create starts a game, and waits for the first move if it is a bot's.
func (h *Host[R, B, V]) Create(ctx context.Context, req R) (view V, _ error) {
	require := auth.RequirePlayer
	if len(req.GetMatch().GetSeats()) > 0 && req.GetDaily() == "" {
		require = auth.RequireRealm // a backend may create a game for its users, and take no part
	}
	caller, err := require(ctx)
	if err != nil {
		return view, err
	}
	strength := sync.OnceValue(func() match.Strength { return h.strengthOfCaller(ctx) })
	game, err := h.games.createOnce(ctx, caller, req, func(receipt gamestore.Receipt) (*record[B], error) {
		if req.GetDaily() != "" {
			return h.createDaily(ctx, caller, req, receipt)
		}
		game, err := h.seatedGame(ctx, caller, req)
		if err != nil {
			return nil, err
		}
		game.ChosenSeed = match.ChosenSeed(req)
		if err := h.deal(ctx, game.Game, match.SettingsOf(req)); err != nil {
			return nil, err
		}
		if game.Seeking() {
			return h.seek(ctx, game, receipt, game.Seek(req.GetMatch(), strength()))
		}
		game.attach(caller.Player, receipt)
		return game, h.games.save(ctx, game)
	})
	return h.answer(ctx, game, err)
}

// seatedGame returns a new game with the seats and options of a request, but no board yet.
func (h *Host[R, B, V]) seatedGame(ctx context.Context, caller auth.Caller, req R) (*record[B], error) {
	seats, err := match.SeatsFor(caller, req, h.rules.DefaultSeats(req))
	if err != nil {
		return nil, err
	}
	return h.newGame(ctx, caller, seats, match.OptionsFor(req.GetMatch(), seats))
}

// newGame holds the caller to the limit of unfinished games, though creates that race can all pass it.
func (h *Host[R, B, V]) newGame(ctx context.Context, caller auth.Caller, seats []match.Seat, options match.Options) (*record[B], error) {
	if err := h.moderate(ctx, caller, seats); err != nil {
		return nil, err
	}
	limit := h.config.OpenGames
	if caller.Kind == auth.Backend {
		limit = h.config.BackendOpenGames
	}
	if limit > 0 {
		if open, err := h.games.Count(ctx, creatorAudience(caller.Realm, caller.Player)); err != nil {
			return nil, err
		} else if open >= limit {
			return nil, refusal.Limit("TOO_MANY_GAMES", "you have reached the limit of %d unfinished games; finish, resign or delete one", limit)
		}
	}
	return &record[B]{Game: match.New[B](gamestore.NewID(), caller, seats, options, h.games.now()), callPlaysBot: true}, nil
}

// moderate holds the other players of a new game to their bans and locked names. The caller's own have
// been applied with their token. A banned player may be invited, since a refusal would tell of the ban.
func (h *Host[R, B, V]) moderate(ctx context.Context, caller auth.Caller, seats []match.Seat) error {
	for i, seat := range seats {
		if seat.Player == "" || seat.Player == caller.Player || caller.Realm == auth.GuestRealm {
			continue
		}
		banned, lockedName, err := h.games.Restriction(ctx, caller.Realm, seat.Player)
		switch {
		case err != nil:
			return err
		case banned && !seat.Waiting:
			return refusal.Forbidden("PLAYER_BANNED", "the player for seat %d has been banned by their site", i)
		case lockedName != nil && (!seat.Waiting || seat.Name != ""):
			seats[i].Name = *lockedName
		}
	}
	return nil
}

// deal gives a new game its board, and then starts its clock if every seat is filled.
func (h *Host[R, B, V]) deal(ctx context.Context, game *match.Game[B], settings R) (err error) {
	seed := chance.FromOptional(game.ChosenSeed)
	if game.Board, game.Setup, err = h.rules.Deal(ctx, settings, match.Terms{Seats: len(game.Seats), Seed: seed}); err != nil {
		return err
	}
	game.Seed = seed
	if err := game.SettleRated(); err != nil {
		return err
	}
	game.StartIfSeated(h.games.now())
	return game.StoreSettings(settings)
}
