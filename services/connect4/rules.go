package connect4

import (
	"cmp"
	"context"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/puzzle"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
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

// rules is Connect 4 as internal/match sees it.
type rules struct {
	ai ai
}

func (rules) DefaultSeats(req *connect4v1.CreateGameRequest) []*matchv1.SeatRequest {
	if req.GetDaily() != "" {
		return []*matchv1.SeatRequest{match.Me(), match.BotSeat(matchv1.Level_LEVEL_PERFECT)}
	}
	return []*matchv1.SeatRequest{match.Me(), match.Me()}
}

func (rules) Deal(_ context.Context, req *connect4v1.CreateGameRequest, table match.Table) (board, match.Setup, error) {
	if table.Seats != 2 {
		return board{}, match.Setup{}, refusal.Invalid("INVALID_SEATS", "a game of Connect 4 has two seats, not %d", table.Seats)
	}
	if table.Daily {
		daily := puzzle.Generate(table.Seed)
		b, err := newBoard(connect4.Standard, daily.Moves)
		b.WinIn = daily.WinIn
		return b, match.Setup{Mode: "puzzle", GeneratorVersion: generatorVersion}, err
	}
	start, opening, err := connect4pb.ReadPosition(withPreset(req))
	if err != nil {
		return board{}, match.Setup{}, err
	}
	b, err := newBoard(start.Size(), opening)
	return b, match.Setup{Mode: start.Size().String(), GeneratorVersion: generatorVersion, Custom: len(opening) > 0}, err
}

// withPreset returns the request with its preset's columns and rows where it gives none.
func withPreset(req *connect4v1.CreateGameRequest) *connect4v1.CreateGameRequest {
	size := presets[req.GetPreset()]
	filled := proto.CloneOf(req)
	filled.Columns = new(cmp.Or(req.GetColumns(), int32(size.Columns)))
	filled.Rows = new(cmp.Or(req.GetRows(), int32(size.Rows)))
	return filled
}

func (rules) Status(game *match.Game[board]) match.Status {
	switch b := &game.Board; {
	case b.position.Winner() != connect4.None:
		return match.Status{Over: true, Winner: seatOf(b.position.Winner())}
	case b.outOfDrops():
		return match.Status{Over: true, Winner: redSeat}
	case b.position.Over():
		return match.Status{Over: true, Winner: match.Nobody}
	default:
		return match.Status{Turn: seatOf(b.position.Mover())}
	}
}

func (r rules) MoveBot(ctx context.Context, turn match.Turn[board]) error {
	move, err := r.ai.chooseMove(ctx, &turn.Board, turn.Level(), turn.BotSeed())
	if err != nil {
		return err
	}
	return turn.Board.drop(int(move.GetColumn()))
}
