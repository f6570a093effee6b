package match

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
)

// Create starts a game, and waits for the first move if it is a bot's.
func (h *Host[R, B, V]) Create(ctx context.Context, req R) (V, error) {
	game, err := h.create(ctx, req)
	for errors.Is(err, store.ErrRaced) {
		game, err = h.create(ctx, req) // a twin of this request has stored its receipt, or the id's number was taken
	}
	return h.answer(ctx, game, err)
}

func (h *Host[R, B, V]) create(ctx context.Context, req R) (*record[B], error) {
	caller, err := auth.RequirePlayer(ctx)
	if err != nil {
		return nil, err
	}
	receipt, err := h.findReceipt(ctx, requestKey(caller, req))
	if err == nil {
		err = receipt.claim(req)
	}
	switch {
	case err != nil:
		return nil, err
	case receipt.stored:
		return h.load(ctx, receipt.gameID)
	case req.GetDaily() != "":
		return h.createDaily(ctx, caller, req, receipt)
	}

	game, err := h.seatedGame(ctx, caller, req)
	if err != nil {
		return nil, err
	}
	if seed, ok := optionalField(req, "seed"); ok {
		game.ChosenSeed = &seed
	}
	if err := h.deal(ctx, game.Game, settingsOf(req)); err != nil {
		return nil, err
	}
	h.startIfSeated(game)
	game.attach(caller.Player, receipt)
	return game, h.save(ctx, game)
}

// seatedGame returns a new game with the seats and options of a request, but no board yet.
func (h *Host[R, B, V]) seatedGame(ctx context.Context, caller auth.Caller, req R) (*record[B], error) {
	seats, err := h.seatsFor(caller, req)
	if err != nil {
		return nil, err
	}
	asked := req.GetMatch()
	options := Options{
		Label:      asked.GetLabel(),
		Hints:      !betweenTwoPeople(seats),
		Spectators: asked.GetSpectatorsAllowed(),
		TurnLimit:  asked.GetTurnLimit().AsDuration(),
	}
	if asked != nil && asked.HintsAllowed != nil {
		options.Hints = asked.GetHintsAllowed()
	}
	return h.newGame(ctx, caller, seats, options)
}

func (h *Host[R, B, V]) newGame(ctx context.Context, caller auth.Caller, seats []Seat, options Options) (*record[B], error) {
	if err := h.checkOpenGames(ctx, caller); err != nil {
		return nil, err
	}
	match := Match{ID: newID(), Realm: caller.Realm, Creator: caller.Player, Seats: seats, Options: options, Created: h.now()}
	match.advance(match.Created)
	if slices.ContainsFunc(seats, Seat.isOpen) {
		match.InviteCode = rand.Text()
	}
	return &record[B]{Game: &Game[B]{Match: match}}, nil
}

// checkOpenGames is not exact: creates that race can all pass it.
func (h *Host[R, B, V]) checkOpenGames(ctx context.Context, caller auth.Caller) error {
	limit := h.config.OpenGames
	if caller.Kind == auth.Backend {
		limit = h.config.BackendOpenGames
	}
	if limit == 0 {
		return nil
	}
	open, err := store.Column[int](h.db.QueryRow(ctx,
		"SELECT count(*) FROM listings WHERE audience = $1", creatorAudience(caller.Realm, caller.Player)))
	if err == nil && open >= limit {
		return refusal.Limit("TOO_MANY_GAMES", "you have reached the limit of %d unfinished games; finish, resign or delete one", limit)
	}
	return err
}

// deal gives a new game its board.
func (h *Host[R, B, V]) deal(ctx context.Context, game *Game[B], settings R) (err error) {
	seed := chance.FromOptional(game.ChosenSeed)
	if game.Board, game.Setup, err = h.rules.Deal(ctx, settings, Table{Seats: len(game.Seats), Seed: seed}); err != nil {
		return err
	}
	game.Seed = seed
	game.Settings, err = proto.Marshal(settings)
	return err
}

// startIfSeated starts the clock once no seat is waiting.
func (h *Host[R, B, V]) startIfSeated(game *record[B]) {
	if slices.ContainsFunc(game.Seats, func(seat Seat) bool { return seat.Waiting }) {
		return
	}
	now := h.now() // after the deal, which is not the player's time
	game.Started, game.Updated, game.attended = now, now, true
	h.passTurn(game.Game, now)
}
