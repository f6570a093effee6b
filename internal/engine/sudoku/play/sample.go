package play

import (
	"math/rand/v2"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// Sample returns a player's grid in one of four states, all equally likely: solved or partly
// filled, and either with or without mistakes that the verifier finds.
func Sample(random *rand.Rand, problem, answer sudoku.Grid) sudoku.Grid {
	var open []int
	for _, cell := range random.Perm(sudoku.Cells) {
		if problem[cell] == 0 {
			open = append(open, cell)
		}
	}
	entered := open
	if random.IntN(2) == 0 {
		entered = open[:len(open)/4+random.IntN(len(open)/2+1)]
	}
	grid := problem
	for _, cell := range entered {
		grid[cell] = answer[cell]
	}
	if random.IntN(2) == 0 {
		for _, cell := range entered[:min(1+random.IntN(3), len(entered))] {
			repeatAGiven(random, &grid, problem, cell)
		}
	}
	return grid
}

// repeatAGiven enters a digit that a given already shows, a clash that no other mistake can mend.
func repeatAGiven(random *rand.Rand, grid *sudoku.Grid, problem sudoku.Grid, cell int) {
	peers := sudoku.Peers[cell]
	for _, i := range random.Perm(len(peers)) {
		if given := problem[peers[i]]; given != 0 {
			grid[cell] = given
			return
		}
	}
}
