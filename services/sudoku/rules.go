package sudoku

import (
	"cmp"
	"context"
	"errors"

	"github.com/parlor/parlor/internal/engine/sudoku/generator"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/play"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/slots"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// rules is Sudoku as internal/match sees it.
type rules struct{ search searcher }

func (rules) DefaultSeats(*sudokuv1.CreateGameRequest) []*matchv1.SeatRequest {
	return []*matchv1.SeatRequest{match.Me()}
}

func (r rules) Deal(ctx context.Context, req *sudokuv1.CreateGameRequest, table match.Table) (board, match.Setup, error) {
	if table.Seats != 1 {
		return board{}, match.Setup{}, refusal.Invalid("INVALID_SEATS", "Sudoku has one seat")
	}
	puzzle, err := r.puzzleFor(ctx, req, table)
	if err != nil {
		return board{}, match.Setup{}, err
	}
	game, err := play.Replay(puzzle.Problem, puzzle.Answer, nil)
	setup := match.Setup{Mode: puzzle.Rating.Difficulty().String(), GeneratorVersion: generator.Version, Custom: bringsPuzzle(req)}
	return board{game, puzzle.Rating, puzzle.AtLeast}, setup, err
}

func bringsPuzzle(req *sudokuv1.CreateGameRequest) bool {
	return len(req.GetProblem()) > 0 || req.GetText() != ""
}

func (r rules) puzzleFor(ctx context.Context, req *sudokuv1.CreateGameRequest, table match.Table) (puzzle generator.Puzzle, err error) {
	asked := cmp.Or(req.GetDifficulty(), req.GetPreset())
	switch {
	case req.GetPreset() != 0 && req.GetPreset() != asked:
		return puzzle, refusal.Invalid("CONFLICTING_FIELDS", "preset is another name for difficulty, and the two differ")
	case bringsPuzzle(req) && asked != 0:
		return puzzle, refusal.Invalid("CONFLICTING_FIELDS", "a puzzle of your own takes no difficulty or preset")
	case bringsPuzzle(req):
		return r.broughtPuzzle(ctx, req)
	}
	difficulty := cmp.Or(logic.Difficulty(asked), logic.Medium)
	err = r.search.forGame(ctx, difficulty, func(ctx context.Context) (err error) {
		puzzle, err = generator.Generate(ctx, generator.Spec{Difficulty: difficulty}, table.Seed, 0)
		return err
	})
	return puzzle, err
}

func (r rules) broughtPuzzle(ctx context.Context, req *sudokuv1.CreateGameRequest) (puzzle generator.Puzzle, err error) {
	if puzzle.Problem, err = readOne(req.GetProblem(), req.GetText()); err != nil {
		return puzzle, err
	}
	err = r.search.run(ctx, slots.Move, slots.GameTime, func(ctx context.Context) (err error) {
		if puzzle.Answer, err = solver.Answer(puzzle.Problem); err != nil {
			return err
		}
		if puzzle.Answer == puzzle.Problem {
			return refusal.Invalid("NOTHING_TO_SOLVE", "the puzzle has no empty cell")
		}
		puzzle.Result, err = logic.Rate(ctx, puzzle.Problem)
		return err
	})
	return puzzle, err
}

func (rules) Status(game *match.Game[board]) match.Status {
	return match.Status{Over: game.Board.Solved(), Winner: 0}
}

// MoveBot is never called: a game's only seat is its creator's.
func (rules) MoveBot(context.Context, match.Turn[board]) error {
	return errors.New("sudoku has no bots")
}

func (rules) Summary(game *match.Game[board]) match.Summary {
	tally := match.Tally{Score: game.Board.Score(game.Seats[0].Hints), Moves: len(game.Board.Entries)}
	return match.Summary{Tallies: []match.Tally{tally}, Share: shareText(game)}
}
