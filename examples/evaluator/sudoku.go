package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"google.golang.org/grpc"

	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// playSudoku counts as a fault each wrong digit. Its agent never goes back, and resigns at a dead end.
func playSudoku(ctx context.Context, conn *grpc.ClientConn, seed int64, random *rand.Rand) (report, error) {
	games := sudokuv1.NewSudokuServiceClient(conn)
	created, err := games.CreateGame(ctx, &sudokuv1.CreateGameRequest{Seed: &seed, Difficulty: sudokuv1.Difficulty_DIFFICULTY_EASY})
	if err != nil {
		return report{}, err
	}
	game := created.GetGame()
	for game.GetState() == matchv1.State_STATE_ACTIVE {
		var reply interface{ GetGame() *sudokuv1.Game }
		if cell, digits := tightestCell(game.GetSolution()); len(digits) > 0 {
			reply, err = games.Place(ctx, &sudokuv1.PlaceRequest{Id: game.GetId(), Index: new(int32(cell)), Digit: new(pick(random, digits))})
		} else {
			reply, err = games.ResignGame(ctx, &sudokuv1.ResignGameRequest{Id: game.GetId()})
		}
		if err != nil {
			return report{}, err
		}
		game = reply.GetGame()
	}

	reviewed, err := games.ReviewGame(ctx, &sudokuv1.ReviewGameRequest{Id: game.GetId()})
	r := report{outcome: game.GetMatch().GetOutcome(), remark: "every digit is right"}
	for _, grade := range reviewed.GetReview().GetGrades() {
		if r.moves++; grade.GetCorrect() {
			continue
		}
		if r.faults++; r.faults == 1 {
			r.remark = fmt.Sprintf("move %d: cell %d is not %d", grade.GetMove(), grade.GetEntry().GetIndex(), grade.GetEntry().GetDigit())
		}
	}
	return r, err
}

// tightestCell returns the empty cell that the fewest digits fit, and those digits.
func tightestCell(grid []int32) (tightest int, digits []int32) {
	tightest = -1
	for cell, digit := range grid {
		if digit != 0 {
			continue
		}
		if fit := digitsFor(grid, cell); tightest < 0 || len(fit) < len(digits) {
			tightest, digits = cell, fit
		}
	}
	return tightest, digits
}

func digitsFor(grid []int32, cell int) (digits []int32) {
	var taken [10]bool
	for other, digit := range grid {
		sameBox := other/27 == cell/27 && other%9/3 == cell%9/3
		if other/9 == cell/9 || other%9 == cell%9 || sameBox {
			taken[digit] = true
		}
	}
	for digit := int32(1); digit <= 9; digit++ {
		if !taken[digit] {
			digits = append(digits, digit)
		}
	}
	return digits
}
