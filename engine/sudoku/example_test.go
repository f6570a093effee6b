package sudoku_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/parlor/parlor/engine/sudoku"
)

func Example() {
	puzzle, _ := sudoku.Generate(context.Background(), "hard", 42)
	answer, _ := sudoku.Solve(puzzle.Problem)
	verification, _ := sudoku.Verify(puzzle.Problem, answer)
	rating, _ := sudoku.Rate(context.Background(), puzzle.Problem)
	fmt.Println(verification.Solved, rating.Difficulty)
	// Output: true hard
}

func ExampleSolveAll() {
	file := strings.NewReader(`
.23456789456789123789123456234567891567891234891234567345678912678912345912345678
.................................................................................
`)
	var problems []sudoku.Grid
	for grid, err := range sudoku.Read(file) {
		if err != nil {
			log.Fatal(err)
		}
		problems = append(problems, grid)
	}
	for _, result := range sudoku.SolveAll(problems) {
		fmt.Println(result.SolutionCount, result.Answer[0])
	}
	// Output:
	// 1 1
	// 2 0
}
