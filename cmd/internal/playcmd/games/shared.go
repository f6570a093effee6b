// Package games plays the four games for a console, through the public gRPC API alone. It holds no
// rules: the server judges every move.
package games

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/periodic"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// lookInterval is how often an awaited opponent is looked for. Unlike a stream, looking also sees
// the end of a reveal, and goes on over a restart of the server.
const lookInterval = 150 * time.Millisecond

// Options are the same for all games.
type Options struct {
	Pen console.Pen
	// Resume takes up the newest unfinished game in place of the first deal.
	Resume bool
	// Join, if set, takes a seat in somebody else's game in place of the first deal.
	Join *Join
	// Offer is set if the deal seeks anyone.
	Offer *Offer
	Deal
}

// Deal has the fields that all requests to create a game share.
type Deal struct {
	Seed  *int64
	Daily string
	Bot   *matchv1.Bot
	Match *matchv1.MatchOptions
}

// kind is what one game supplies. Its methods read the game in hand, and those that move replace it.
// A game embeds shared, and so need not write arrived, pause or seatName.
type kind interface {
	hint(ctx context.Context) error
	move(ctx context.Context, entry string) error

	// begin forgets the last game's cursor and marks.
	begin()
	// arrived notes what is new in the game in hand.
	arrived()
	// pause is how long the game takes no move, by the server's clock.
	pause() time.Duration
	key(key string) (entry string, err error)
	// frame has the status of a game in play, or what to add to a finished game's result.
	frame() console.Frame
	help() console.Help
	seatName(seat int32) string
}

// shared is the part of playing that is the same in every game. It implements console.Game.
type shared[G gameclient.View] struct {
	Options
	kind  kind
	calls gameclient.Client
	// settings is the game's own CreateGameRequest, to which each deal adds its fields.
	settings proto.Message

	game     G
	received time.Time
	news     []string
	// started is when the player last asked for a game.
	started time.Time
	// botTaken carries the player's answer to an offer to the next Await, which may be running.
	botTaken atomic.Bool
}

func (t *shared[G]) setUp(game kind, calls gameclient.Client, settings proto.Message, options Options) {
	t.kind, t.calls, t.settings, t.Options = game, calls, settings, options
}

func (*shared[G]) arrived()                     {}
func (*shared[G]) pause() time.Duration         { return 0 }
func (t *shared[G]) seatName(seat int32) string { return t.holder(seat) }

func (t *shared[G]) Start(ctx context.Context) error {
	if t.Seed != nil && !t.started.IsZero() {
		t.Seed = new(*t.Seed + 1)
	}
	game, err := as[G](t.nextGame(ctx))
	if err != nil {
		return plain(err)
	}
	t.open(game)
	t.Resume, t.Daily, t.started = false, "", time.Now()
	return nil
}

// open makes another game the one in hand.
func (t *shared[G]) open(game G) {
	t.game, t.news = game, nil
	t.kind.begin()
	t.take(game)
}

// as gives a view back its game's own type.
func as[G gameclient.View](view gameclient.View, err error) (G, error) {
	game, _ := view.(G)
	return game, err
}

func (t *shared[G]) take(game G) {
	t.game, t.received = game, time.Now()
	t.kind.arrived()
}

func (t *shared[G]) tell(format string, args ...any) {
	t.news = append(t.news, fmt.Sprintf(format, args...))
}

func (t *shared[G]) News() []string {
	news := t.news
	t.news = nil
	return news
}

func (t *shared[G]) Phase() console.Phase {
	switch {
	case t.over():
		return console.Over
	case isWaiting(t.game) || !t.mine(t.turn()) || t.kind.pause() > 0:
		return console.Waiting
	default:
		return console.Playing
	}
}

func (t *shared[G]) over() bool  { return t.game.GetState() == matchv1.State_STATE_FINISHED }
func (t *shared[G]) turn() int32 { return t.game.GetMatch().GetTurnSeat() }

func (t *shared[G]) mine(seat int32) bool {
	return slices.Contains(t.game.GetMatch().GetYourSeats(), seat)
}

// hasCursor reports whether a cursor is to be drawn.
func (t *shared[G]) hasCursor() bool { return t.Pen.Screen && !t.over() && !isWaiting(t.game) }

func (t *shared[G]) Await(ctx context.Context) (func(), error) {
	if isWaiting(t.game) {
		return t.awaitOpponent(ctx)
	}
	periodic.Sleep(ctx, max(t.kind.pause(), lookInterval))
	game, err := as[G](t.calls.Get(ctx, t.game.GetId()))
	return func() { t.take(game) }, plain(err)
}

func (t *shared[G]) Key(key string) (string, error) {
	if isWaiting(t.game) {
		if key == console.OfferKey && t.offersBot() {
			t.botTaken.Store(true)
		}
		return "", nil
	}
	switch key {
	case "h":
		return "hint", nil
	case "ctrl+r":
		return "resign", nil
	}
	return t.kind.key(key)
}

func unknownKey(key string) error {
	return console.Mistakef("The key %q does nothing here; press ? for help.", key)
}

func (t *shared[G]) Enter(ctx context.Context, entry string) error {
	var err error
	switch entry {
	case "hint", "h":
		err = t.kind.hint(ctx)
	case "resign":
		err = t.takeReply(as[G](t.calls.Resign(ctx, t.game.GetId(), "")))
	default:
		err = t.kind.move(ctx, entry)
	}
	if reason := client.Reason(err); reason == "GAME_OVER" || reason == "NOT_YOUR_TURN" {
		// The game has moved on elsewhere.
		t.tell("%s", sentence(status.Convert(err).Message()))
		return plain(t.takeReply(as[G](t.calls.Get(ctx, t.game.GetId()))))
	}
	if client.Reason(err) != "" && slices.Contains(harmless, status.Code(err)) {
		return console.Mistake(sentence(status.Convert(err).Message()))
	}
	return plain(err)
}

// harmless are the codes of refusals after which the game can go on.
var harmless = []codes.Code{codes.InvalidArgument, codes.FailedPrecondition, codes.ResourceExhausted, codes.Unavailable, codes.DeadlineExceeded}

func (t *shared[G]) takeReply(game G, err error) error {
	if err == nil {
		t.take(game)
	}
	return err
}

// plain strips gRPC's wrapping from an error.
func plain(err error) error {
	if refused, ok := status.FromError(err); ok && err != nil {
		return errors.New(refused.Message())
	}
	return err
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}
