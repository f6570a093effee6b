package connect4

import (
	"bytes"
	"cmp"
	"context"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/forms"
	"github.com/parlor/parlor/internal/engine/connect4/lookahead"
	"github.com/parlor/parlor/internal/engine/connect4/puzzle"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/host"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/textfile"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
)

// longestWin is the most moves that the win in an editor's own position may take. It keeps the proof quick.
const longestWin = 6

// dealDaily makes a puzzle of a position that black wins, or draws one if no move has been played.
func dealDaily(start connect4.Position, opening []int, winIn int, seed chance.Seed) (*board, match.Setup, error) {
	setup := match.Setup{Mode: "puzzle", GeneratorVersion: generatorVersion, Custom: len(opening) > 0}
	daily := puzzle.Puzzle{Moves: opening}
	switch {
	case start.Size() != connect4.Standard:
		return nil, setup, refusal.Invalid("NOT_FOR_DAILIES", "a daily puzzle's board is %v, not %v", connect4.Standard, start.Size())
	case len(opening) == 0:
		daily = drawPuzzle(winIn, seed)
	case start.Mover() != connect4.Black:
		return nil, setup, refusal.Invalid("NOT_FOR_DAILIES", "the reader plays black, so a daily puzzle needs an even number of discs, not %d", len(opening))
	default:
		if daily.WinIn = quickestWin(start); daily.WinIn == 0 {
			return nil, setup, refusal.Invalid("NO_FORCED_WIN", "black cannot force a win within %d moves from this position", longestWin)
		}
	}
	game, err := connect4.NewGame(connect4.Standard, daily.Moves)
	game.WinIn = daily.WinIn
	return &board{Game: game}, setup, err
}

// drawPuzzle takes any length of win if winIn is 0.
func drawPuzzle(winIn int, seed chance.Seed) puzzle.Puzzle {
	for {
		if drawn := puzzle.Generate(seed); winIn == 0 || drawn.WinIn == winIn {
			return drawn
		}
		seed = seed.Derive("another puzzle", 0)
	}
}

// quickestWin returns 0 if there is none within longestWin.
func quickestWin(position connect4.Position) int {
	for moves := 1; moves <= longestWin; moves++ {
		if len(lookahead.WinningColumns(position, moves)) > 0 {
			return moves
		}
	}
	return 0
}

func (s *Service) ImportDailies(ctx context.Context, req *connect4v1.ImportDailiesRequest) (*connect4v1.ImportDailiesResponse, error) {
	type entry = host.Entry[*connect4v1.CreateGameRequest]
	reader := forms.Reader{Size: connect4.Standard, FirstColumn: int(*cmp.Or(req.FirstColumn, new(int32(1)))), FromZero: "first_column 0"}
	dailies, err := s.host.ImportDailies(ctx, req, func(add func(entry) error) error {
		for line := range textfile.Entries(bytes.NewReader(req.GetFile())) {
			if line.Number == 1 && line.Err == nil && !bytes.ContainsAny(line.Text, "0123456789") {
				continue // a spreadsheet's headings
			}
			read, err := reader.Parse(string(line.Text))
			if err == nil && len(read.Columns) == 0 {
				err = refusal.Invalid("NO_FORCED_WIN", "the empty board is no puzzle")
			}
			settings := &connect4v1.CreateGameRequest{Moves: numbers.Int32s(read.Columns)}
			if err := add(entry{Line: line.Number, Settings: settings, Err: cmp.Or(line.Err, err)}); err != nil {
				return err
			}
		}
		return nil
	})
	return &connect4v1.ImportDailiesResponse{Dailies: dailyViews(dailies)}, err
}
