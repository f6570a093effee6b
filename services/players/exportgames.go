package players

import (
	"context"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// exportGames adds one page of a service's games to part, and returns the next page's token.
func exportGames(ctx context.Context, games gameclient.Client, token string, part *playersv1.ExportPlayerResponse) (string, error) {
	views, next, err := games.List(ctx, matchv1.State_STATE_UNSPECIFIED, gamesInStep, token)
	if err != nil {
		return "", err
	}
	message := part.ProtoReflect()
	into := message.Mutable(message.Descriptor().Fields().ByName(protoreflect.Name(games.Name + "_games"))).List()
	for _, view := range views {
		exported, err := exportGame(ctx, games, view)
		if refusal.Reason(rpc.FromStatus(err)) == "GAME_NOT_FOUND" {
			continue // it has expired or been deleted since it was listed
		} else if err != nil {
			return "", err
		}
		into.Append(protoreflect.ValueOf(exported.ProtoReflect()))
	}
	return next, nil
}

// exportGame leaves out the replay of an unfinished game, which would give its secrets away.
func exportGame(ctx context.Context, games gameclient.Client, view gameclient.View) (proto.Message, error) {
	if view.GetState() == matchv1.State_STATE_FINISHED {
		return games.Call(ctx, "ExportGame", nil, view.GetId(), "")
	}
	exported := gameclient.Blank(games.Method("ExportGame").Output())
	gameclient.Set(exported, "game", view.ProtoReflect())
	return exported, nil
}
