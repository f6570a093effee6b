package solver

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/internal/engine/connect4"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// quiet returns a position with so many empty cells from a random game in which nobody was given
// a win in one. Plain random play mostly ends in positions that need no search.
func quiet(random *rand.Rand, size connect4.Size, empties int) connect4.Position {
	game := []connect4.Position{connect4.Empty(size)}
	for len(game) <= size.Cells()-empties {
		position := game[len(game)-1]
		open := position.OpenColumns()
		random.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
		safe := slices.IndexFunc(open, func(column int) bool { return position.After(column).WinningColumn() == 0 })
		if safe >= 0 {
			game = append(game, position.After(open[safe]))
			continue
		}
		// A dead end: mostly go back a few moves, and now and then many.
		game = game[:max(1, len(game)-1-int(3/(random.Float64()+0.01)))]
	}
	return game[len(game)-1]
}

// late returns a position with so many empty cells on a board of any size. Quiet play seldom fills
// a large board, so until near the end each move is one that leaves the fewest threats.
func late(random *rand.Rand, size connect4.Size, empties int) connect4.Position {
	var board wideBoard
	board.resize(size)
	threats := func(position connect4.Position) int {
		mover, occupied := position.Bits()
		return board.completing(mover).Or(board.completing(occupied.Xor(mover))).And(board.all).AndNot(occupied).Count()
	}
	for {
		position := connect4.Empty(size)
		for !position.Over() && position.Stones() < size.Cells()-empties {
			open := position.OpenColumns()
			next, fewest := position, size.Cells()
			for _, i := range random.Perm(len(open)) {
				child := position.After(open[i])
				if count := threats(child); count < fewest {
					next, fewest = child, count
				}
				if fewest == 0 || size.Cells()-child.Stones() < empties+4 {
					break
				}
			}
			position = next
		}
		if !position.Over() && position.WinningColumn() == 0 {
			return position
		}
	}
}

func (r Result) window() window { return window{r.Min, r.Max} }

// solveWide is Solve by the search for wide boards, whatever the board.
func solveWide(s *Solver, position connect4.Position) Result {
	lowest, highest := position.ScoreRange()
	_, result := runJob(context.Background(), &s.wide, position, Options{}, window{lowest, highest})
	return result
}
