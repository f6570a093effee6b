package autoplay

import (
	"math/rand/v2"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// scripts has an entry for each game. A new game can add its own from a file beside this one.
var scripts = map[catalog.Game]script{
	// Mastermind is played alone, with 30 guesses.
	catalog.Mastermind: {
		create:  &mastermindv1.CreateGameRequest{MaxGuesses: proto.Int32(30)},
		move:    "Guess",
		request: func(move Move) proto.Message { return &mastermindv1.GuessRequest{Code: move} },
		choose: func(view gameclient.View, random *rand.Rand) (code Move) {
			game := view.(*mastermindv1.Game)
			for range game.GetPegs() {
				code = append(code, random.Int32N(game.GetColors()))
			}
			return code
		},
		played: func(export proto.Message) (moves []Move) {
			for _, guess := range export.(*mastermindv1.ExportGameResponse).GetReplay().GetGuesses() {
				moves = append(moves, guess.GetCode())
			}
			return moves
		},
	},
	// Memory is played alone, with no reveal delay.
	catalog.Memory: {
		create:  &memoryv1.CreateGameRequest{RevealDelay: durationpb.New(0)},
		move:    "Flip",
		request: func(move Move) proto.Message { return &memoryv1.FlipRequest{Index: &move[0]} },
		choose: func(view gameclient.View, random *rand.Rand) Move {
			return Move{pick(view.(*memoryv1.Game).GetLegalIndexes(), random)}
		},
		played: func(export proto.Message) (moves []Move) {
			for _, flip := range export.(*memoryv1.ExportGameResponse).GetReplay().GetFlips() {
				moves = append(moves, Move{flip.GetIndex()})
			}
			return moves
		},
	},
	// Connect4 is played against the weakest bot.
	catalog.Connect4: {
		create:  &connect4v1.CreateGameRequest{Bot: &matchv1.Bot{Level: matchv1.Level_LEVEL_BEGINNER}},
		move:    "Drop",
		request: func(move Move) proto.Message { return &connect4v1.DropRequest{Column: &move[0]} },
		choose: func(view gameclient.View, random *rand.Rand) Move {
			return Move{pick(view.(*connect4v1.Game).GetLegalColumns(), random)}
		},
		played: func(export proto.Message) (moves []Move) {
			columns := export.(*connect4v1.ExportGameResponse).GetReplay().GetMoves()
			for i := 0; i < len(columns); i += 2 {
				moves = append(moves, Move{columns[i]})
			}
			return moves
		},
	},
	// Sudoku is played on an easy puzzle, mostly with wrong digits.
	catalog.Sudoku: {
		create:  &sudokuv1.CreateGameRequest{Difficulty: sudokuv1.Difficulty_DIFFICULTY_EASY},
		move:    "Place",
		request: func(move Move) proto.Message { return &sudokuv1.PlaceRequest{Index: &move[0], Digit: &move[1]} },
		choose: func(view gameclient.View, random *rand.Rand) Move {
			game := view.(*sudokuv1.Game)
			for {
				index, digit := random.Int32N(81), 1+random.Int32N(9)
				if game.GetProblem()[index] == 0 && game.GetSolution()[index] != digit {
					return Move{index, digit}
				}
			}
		},
		played: func(export proto.Message) (moves []Move) {
			for _, entry := range export.(*sudokuv1.ExportGameResponse).GetReplay().GetEntries() {
				moves = append(moves, Move{entry.GetIndex(), entry.GetDigit()})
			}
			return moves
		},
	},
}

func pick(options []int32, random *rand.Rand) int32 { return options[random.IntN(len(options))] }
