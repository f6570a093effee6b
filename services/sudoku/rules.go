package sudoku

import (
	"cmp"
	"context"
	"errors"

	"github.com/parlor/parlor/internal/engine/referee"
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

func (r rules) Deal(ctx context.Context, req *sudokuv1.CreateGameRequest, terms match.Terms) (*board, match.Setup, error) {
	if terms.Seats != 1 {
		return nil, match.Setup{}, refusal.Invalid("INVALID_SEATS", "Sudoku has one seat")
	}
	puzzle, err := r.puzzleFor(ctx, req, terms)
	if err != nil {
		return nil, match.Setup{}, err
	}
	game, err := play.Replay(puzzle.Problem, puzzle.Answer, nil)
	setup := match.Setup{Mode: puzzle.Rating.Difficulty().String(), GeneratorVersion: generator.Version, Custom: bringsPuzzle(req)}
	return &board{Game: game, rating: puzzle.Rating, atLeast: puzzle.AtLeast}, setup, err
}

func bringsPuzzle(req *sudokuv1.CreateGameRequest) bool {
	return len(req.GetProblem()) > 0 || req.GetText() != ""
}

func (r rules) puzzleFor(ctx context.Context, req *sudokuv1.CreateGameRequest, terms match.Terms) (puzzle generator.Puzzle, err error) {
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
		puzzle, err = generator.Generate(ctx, generator.Spec{Difficulty: difficulty}, terms.Seed, 0)
		return err
	})
	return puzzle, err
}

func (r rules) broughtPuzzle(ctx context.Context, req *sudokuv1.CreateGameRequest) (puzzle generator.Puzzle, err error) {
	if puzzle.Problem, err = r.search.readOne(ctx, req.GetProblem(), req.GetText()); err != nil {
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

// BotMove is never called: a game's only seat is its creator's.
func (rules) BotMove(context.Context, *match.Game[*board]) (referee.Move, error) {
	return nil, errors.New("sudoku has no bots")
}

func (rules) Grade(_ context.Context, b *board, move referee.Move) (referee.Grade, error) {
	return b.GradeMove(move), nil
}
