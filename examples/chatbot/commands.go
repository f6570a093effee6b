package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

type message struct {
	channel, user, command, argument string
}

var errUsage = errors.New("say !challenge USER, !accept, !drop COLUMN, !resign or !ladder")

// obey makes one call for the sender. It answers only a refusal, since announce tells of every change.
func (b *bot) obey(ctx context.Context, m message) {
	ctx, cancel := context.WithTimeout(client.AsPlayer(ctx, m.user), 10*time.Second)
	defer cancel()
	if err := b.do(ctx, m); err != nil {
		b.say(m.channel, m.user+": "+status.Convert(err).Message()) // Parlor's refusals are written for players
	}
}

func (b *bot) do(ctx context.Context, m message) error {
	if m.command == "!ladder" {
		return b.showLadder(ctx, m.channel)
	}
	game, err := b.currentGame(ctx, m.channel)
	switch {
	case err != nil:
		return err
	case m.command == "!challenge" && game != nil:
		return errors.New("finish or !resign your game here first")
	case m.command == "!challenge":
		return b.challenge(ctx, m)
	case game == nil:
		return errors.New("you have no game here; say !challenge USER")
	case m.command == "!accept":
		_, err = b.games.JoinGame(ctx, &connect4v1.JoinGameRequest{Id: game.GetId()})
	case m.command == "!drop":
		err = b.drop(ctx, game, m.argument)
	case m.command == "!resign":
		_, err = b.games.ResignGame(ctx, &connect4v1.ResignGameRequest{Id: game.GetId()})
	default:
		err = errUsage
	}
	return err
}

// currentGame returns the acting user's unfinished game in a channel, or nil. Games are labelled with
// their channel, so the bot needs no table of its own.
func (b *bot) currentGame(ctx context.Context, channel string) (*connect4v1.Game, error) {
	for _, state := range []matchv1.State{matchv1.State_STATE_ACTIVE, matchv1.State_STATE_WAITING} {
		found, err := b.games.ListGames(ctx, &connect4v1.ListGamesRequest{Label: channel, State: state, PageSize: 1})
		if err != nil {
			return nil, err
		}
		if games := found.GetGames(); len(games) > 0 {
			return games[0], nil
		}
	}
	return nil, nil
}

func (b *bot) challenge(ctx context.Context, m message) error {
	if m.argument == "" {
		return errUsage
	}
	_, err := b.games.CreateGame(ctx, &connect4v1.CreateGameRequest{Match: &matchv1.MatchOptions{
		Seats: []*matchv1.SeatRequest{
			{Holder: &matchv1.SeatRequest_Me{Me: true}},
			{Holder: &matchv1.SeatRequest_User{User: m.argument}},
		},
		Label:     m.channel,
		Rated:     true,
		TurnLimit: durationpb.New(b.turnLimit),
		WaitLimit: durationpb.New(b.turnLimit), // or a challenge that nobody answers would block the next
	}})
	return err
}

func (b *bot) showLadder(ctx context.Context, channel string) error {
	ladder, err := b.players.GetLadder(ctx, &playersv1.GetLadderRequest{Kind: matchv1.GameKind_GAME_KIND_CONNECT4, PageSize: 10})
	if err == nil && len(ladder.GetEntries()) == 0 {
		return errors.New("nobody has a rating yet")
	}
	for _, entry := range ladder.GetEntries() {
		b.say(channel, fmt.Sprintf("%d. %s %d", entry.GetRank(), entry.GetPlayer().GetUser(), entry.GetRating().GetRating()))
	}
	return err
}

func (b *bot) drop(ctx context.Context, game *connect4v1.Game, text string) error {
	column, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return errUsage
	}
	// With a chat that may deliver a message twice, give the message's id as RequestId.
	_, err = b.games.Drop(ctx, &connect4v1.DropRequest{Id: game.GetId(), Column: new(int32(column))})
	return err
}
