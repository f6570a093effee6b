package games

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/periodic"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// This file is how a game comes to have its second person: by seeking, inviting, joining or a rematch.

// lobbyInterval is how often a game that has not started is looked at. Each look also tells the server
// that a seeker is still there.
const lobbyInterval = 500 * time.Millisecond

// Join names somebody else's game. With no ID it is the newest to which the player is invited.
type Join struct{ ID, Code, Name string }

// Offer is the bot that a seeker may take after a wait.
type Offer struct {
	Bot   *matchv1.Bot
	After time.Duration
}

func isWaiting(game gameclient.View) bool { return game.GetState() == matchv1.State_STATE_WAITING }

func isSeek(game gameclient.View) bool {
	return slices.ContainsFunc(game.GetMatch().GetSeats(), (*matchv1.Seat).GetAnyone)
}

// nextGame is the first that the flags ask for. After that, two friends get a rematch.
func (t *shared[G]) nextGame(ctx context.Context) (gameclient.View, error) {
	invited := t.Join != nil || t.Offer == nil && len(t.Match.GetSeats()) > 0
	switch {
	case t.Resume:
		return t.unfinishedGame(ctx)
	case invited && t.opponent() != nil && t.game.GetMatch().GetStartTime() != nil:
		return gameclient.ViewOf(t.calls.Call(ctx, "RematchGame", nil, t.game.GetId(), ""))
	case t.Join != nil:
		return t.join(ctx)
	default:
		return t.create(ctx, t.Deal)
	}
}

func (t *shared[G]) create(ctx context.Context, deal Deal) (gameclient.View, error) {
	request := proto.Clone(t.settings)
	gameclient.Set(request, "daily", deal.Daily)
	if deal.Seed != nil {
		gameclient.Set(request, "seed", *deal.Seed)
	}
	if deal.Bot != nil {
		gameclient.Set(request, "bot", deal.Bot.ProtoReflect())
	}
	if deal.Match != nil {
		gameclient.Set(request, "match", deal.Match.ProtoReflect())
	}
	return t.calls.Create(ctx, request, "")
}

// unfinishedGame prefers a game in play to one whose invitation is still out.
func (t *shared[G]) unfinishedGame(ctx context.Context) (gameclient.View, error) {
	for _, state := range []matchv1.State{matchv1.State_STATE_ACTIVE, matchv1.State_STATE_WAITING} {
		games, _, err := t.calls.List(ctx, state, 0, "")
		if err != nil {
			return nil, err
		}
		for _, game := range games {
			if !isWaiting(game) || len(game.GetMatch().GetYourSeats()) > 0 && !isSeek(game) {
				return game, nil
			}
		}
	}
	return nil, errors.New("there is no unfinished game to resume")
}

func (t *shared[G]) join(ctx context.Context) (_ gameclient.View, err error) {
	id := t.Join.ID
	if id == "" {
		if id, err = t.newestInvitation(ctx); err != nil {
			return nil, err
		}
	}
	request := gameclient.Blank(t.calls.Method("JoinGame").Input())
	gameclient.Set(request, "invite_code", t.Join.Code)
	gameclient.Set(request, "display_name", t.Join.Name)
	return gameclient.ViewOf(t.calls.Call(ctx, "JoinGame", request, id, ""))
}

func (t *shared[G]) newestInvitation(ctx context.Context) (string, error) {
	me, err := playersv1.NewPlayersServiceClient(t.calls.Conn).GetPlayer(ctx, &playersv1.GetPlayerRequest{Id: "me"})
	if err != nil {
		return "", err
	}
	games, _, err := t.calls.List(ctx, matchv1.State_STATE_WAITING, 0, "")
	if err != nil {
		return "", err
	}
	for _, game := range games {
		for _, seat := range game.GetMatch().GetSeats() {
			if seat.GetWaiting() && seat.GetPlayerId() == me.GetPlayer().GetId() {
				return game.GetId(), nil
			}
		}
	}
	return "", fmt.Errorf("nobody has invited you to %s; a friend can, with --invite %s", t.calls.Title, me.GetPlayer().GetId())
}

// awaitOpponent is Await for a game that has not started.
func (t *shared[G]) awaitOpponent(ctx context.Context) (func(), error) {
	periodic.Sleep(ctx, lobbyInterval)
	game, err := as[G](t.lookInLobby(ctx))
	return func() {
		if t.open(game); game.GetMatch().GetStartTime() != nil { // it may have ended too since the last look
			t.tell("The game is on: %s.", t.Frame().Title)
		}
	}, plain(err)
}

// lookInLobby returns the waiting game as it now is, or the game that has taken its place.
func (t *shared[G]) lookInLobby(ctx context.Context) (gameclient.View, error) {
	if t.botTaken.Swap(false) {
		if err := t.stopSeeking(ctx); err == nil {
			return t.create(ctx, Deal{Seed: t.Seed, Bot: t.Offer.Bot})
		} else if client.Reason(err) != "VERSION_MISMATCH" {
			return nil, err
		}
	}
	game, err := t.calls.Get(ctx, t.game.GetId())
	switch {
	case err != nil:
		return nil, err
	case game.GetMatch().GetPairedGameId() != "":
		return t.calls.Get(ctx, game.GetMatch().GetPairedGameId())
	case isSeek(game) && game.GetMatch().GetOutcome().GetEnding() == matchv1.Ending_ENDING_ABANDONED:
		return t.create(ctx, t.Deal) // the network was away, or this machine asleep
	}
	return game, nil
}

// stopSeeking fails with VERSION_MISMATCH, and so resigns nothing, if somebody has just been paired with the player.
func (t *shared[G]) stopSeeking(ctx context.Context) error {
	request := gameclient.Blank(t.calls.Method("ResignGame").Input())
	gameclient.Set(request, "expected_version", t.game.GetVersion())
	_, err := t.calls.Call(ctx, "ResignGame", request, t.game.GetId(), "")
	return err
}

func (t *shared[G]) Leave(ctx context.Context) (kept bool) {
	if !isWaiting(t.game) || !isSeek(t.game) {
		return !t.over()
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	// After any other failure the seek ends by itself, for want of looks.
	return client.Reason(t.stopSeeking(ctx)) == "VERSION_MISMATCH"
}

func (t *shared[G]) offersBot() bool {
	return t.Offer != nil && isWaiting(t.game) && time.Since(t.started) >= t.Offer.After
}

// lobbyStatus says who is awaited, and what the player can do about it.
func (t *shared[G]) lobbyStatus() string {
	switch code := t.game.GetMatch().GetInviteCode(); {
	case t.offersBot() && t.Pen.Screen:
		return "Nobody has come yet. Go on waiting, or press b to play a bot."
	case t.offersBot():
		return "Nobody has come yet. Go on waiting, or type bot to play a bot."
	case isSeek(t.game):
		return "Looking for an opponent..."
	case code != "":
		return "Waiting for a friend, who plays " + t.calls.Name + " on this server with:\n--join " + t.game.GetId() + ":" + code
	default:
		return "Waiting for your opponent to accept..."
	}
}

// opponent returns the seat of a person at another screen, or nil.
func (t *shared[G]) opponent() *matchv1.Seat {
	for i, seat := range t.game.GetMatch().GetSeats() {
		if !t.mine(int32(i)) && seat.GetBotLevel() == matchv1.Level_LEVEL_UNSPECIFIED {
			return seat
		}
	}
	return nil
}
