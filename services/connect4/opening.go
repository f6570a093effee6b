package connect4

import (
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/lookahead"
)

const (
	// openingDiscs, and one more if the agent plays red, give enough positions that seeds seldom share one.
	openingDiscs = 6
	// solvedCells is the size of the largest board on which a search to the end is quick.
	solvedCells = 20
	// horizon is how many of the bot's moves an opening is proved to survive, where it cannot be solved.
	horizon = 5
)

// Open plays an episode's opening at random, until one leaves the agent with neither a win in one nor a loss.
func (rules) Open(b *board, seat int, seed chance.Seed) (err error) {
	for random := seed.Rand(); ; {
		position, moves := randomOpening(b.Position(), openingDiscs+seat, random)
		if !position.Over() && position.WinningColumn() == 0 && !isLost(position) {
			b.Game, err = connect4.NewGame(position.Size(), moves)
			return err
		}
	}
}

func randomOpening(position connect4.Position, discs int, random *rand.Rand) (connect4.Position, []int) {
	var moves []int
	for len(moves) < discs && !position.Over() {
		open := position.OpenColumns()
		column := open[random.IntN(len(open))]
		position, moves = position.After(column), append(moves, column)
	}
	return position, moves
}

// isLost asks no search that a clock could cut short, so that a seed gives one opening on any machine.
func isLost(position connect4.Position) bool {
	if score, known := book.Default().Score(position); known {
		return score < 0
	}
	moves := horizon
	if cells := position.Size().Cells(); cells <= solvedCells {
		moves = cells / 2
	}
	return !slices.ContainsFunc(position.OpenColumns(), func(column int) bool {
		return len(lookahead.WinningColumns(position.After(column), moves)) == 0
	})
}
