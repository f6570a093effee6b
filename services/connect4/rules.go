package connect4

import (
	"cmp"
	"context"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	"github.com/parlor/parlor/services/internal/connect4pb"
)

// generatorVersion grows when a seed comes to give other moves of a bot.
const generatorVersion = 1

var presets = map[connect4v1.Preset]connect4.Size{
	connect4v1.Preset_PRESET_SMALL:   {Columns: 5, Rows: 4},
	connect4v1.Preset_PRESET_CLASSIC: connect4.Standard,
	connect4v1.Preset_PRESET_LARGE:   {Columns: 9, Rows: 7},
}

// board is a game of Connect 4 as it is stored.
type board struct {
	connect4.Game
	Unknown match.Unknown `json:",embed"`
}

// rules is Connect 4 as internal/match sees it.
type rules struct {
	ai connect4aiv1.Connect4AIServiceClient
}

func (rules) DefaultSeats(req *connect4v1.CreateGameRequest) []*matchv1.SeatRequest {
	if req.GetDaily() != "" {
		return []*matchv1.SeatRequest{match.Me(), match.BotSeat(matchv1.Level_LEVEL_PERFECT)}
	}
	return []*matchv1.SeatRequest{match.Me(), match.Me()}
}

func (rules) Deal(_ context.Context, req *connect4v1.CreateGameRequest, terms match.Terms) (*board, match.Setup, error) {
	if terms.Seats != 2 {
		return nil, match.Setup{}, refusal.Invalid("INVALID_SEATS", "a game of Connect 4 has two seats, not %d", terms.Seats)
	}
	start, opening, err := connect4pb.ReadPosition(withPreset(req))
	switch {
	case err != nil:
		return nil, match.Setup{}, err
	case req.WinIn != nil && (!terms.Daily || len(opening) > 0):
		return nil, match.Setup{}, refusal.Invalid("CONFLICTING_FIELDS", "win_in is only for an editor's daily puzzle, and not with moves or a grid")
	case terms.Daily:
		return dealDaily(start, opening, int(req.GetWinIn()), terms.Seed)
	}
	game, err := connect4.NewGame(start.Size(), opening)
	setup := match.Setup{Mode: start.Size().String(), Details: fmt.Sprint(opening), GeneratorVersion: generatorVersion, Custom: len(opening) > 0}
	return &board{Game: game}, setup, err
}

// withPreset returns the request with its preset's columns and rows where it gives none.
func withPreset(req *connect4v1.CreateGameRequest) *connect4v1.CreateGameRequest {
	size := presets[req.GetPreset()]
	filled := proto.CloneOf(req)
	filled.Columns = new(cmp.Or(req.GetColumns(), int32(size.Columns)))
	filled.Rows = new(cmp.Or(req.GetRows(), int32(size.Rows)))
	return filled
}

func (r rules) BotMove(ctx context.Context, game *match.Game[*board]) (referee.Move, error) {
	move, err := r.chooseMove(ctx, game.Board, game.Seats[game.Turn].Bot, game.BotSeed())
	return connect4.Drop(move.GetColumn()), err
}
