package connect4_test

import (
	"context"
	"fmt"
	"log"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/connect4"
)

func ExampleSolver_Analyze() {
	game, _ := connect4.NewGame(7, 6)
	for _, evaluation := range connect4.NewSolver(16).Analyze(context.Background(), game) {
		fmt.Print(evaluation.Min, " ")
	}
	// Output: -2 -1 0 1 0 -1 -2
}

func ExampleSolver_Solve() {
	game, _ := connect4.NewGame(7, 6, 2, 2, 6, 7, 4, 4, 5, 1, 5, 3, 3, 7)
	fmt.Println(connect4.NewSolver(16).Solve(context.Background(), game))
	// Output: {7 7}
}

func ExampleSolver_BotMove() {
	game, _ := connect4.NewGame(7, 6)
	solver, levels := connect4.NewSolver(16), []engine.Level{engine.Perfect, engine.Classic}
	for !game.Status().Over {
		column, _ := solver.BotMove(context.Background(), game, levels[game.Status().Turn], 1)
		if err := game.Drop(column); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(levels[game.Status().Winner], "wins")
	// Output: perfect wins
}

func ExampleSolver_GradeMove() {
	game, _ := connect4.NewGame(7, 6)
	solver := connect4.NewSolver(16)
	for _, column := range []int{4, 3, 1} {
		grade, _ := solver.GradeMove(context.Background(), game, column)
		fmt.Printf("column %d: %+v\n", column, grade)
	}
	// Output:
	// column 4: {Regret:0 Best:4 Exact:true}
	// column 3: {Regret:0.5 Best:4 Exact:true}
	// column 1: {Regret:1 Best:4 Exact:true}
}

func ExampleGame_Drop() {
	game, _ := connect4.NewGame(4, 4, 1, 1, 1, 1)
	err := game.Drop(1)
	fmt.Println(engine.Reason(err), game.LegalMoves())
	// Output: COLUMN_FULL [2 3 4]
}
