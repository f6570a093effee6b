// Package puzzle makes positions of the kind "win in five moves" on the standard board.
//
// A puzzle follows from its seed and the rules alone: every question that the generator asks has
// one true answer, so no table, book or tuning of a search can change it.
package puzzle

import (
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/lookahead"
)

const (
	fewestMoves, mostMoves   = 4, 6
	fewestRounds, mostRounds = 6, 13 // played before the puzzle begins
)

// Puzzle is a position that black, to move, wins.
type Puzzle struct {
	// Moves lead to the position from the empty standard board.
	Moves []int
	// WinIn is the number of own moves that the quickest win takes against the best defence.
	// Exactly one column wins that quickly, and it is not a forced block.
	WinIn int
}

// Generate returns the puzzle of a seed.
func Generate(seed chance.Seed) Puzzle {
	random := seed.Rand()
	winIn := fewestMoves + random.IntN(mostMoves-fewestMoves+1)
	for {
		position, moves, ok := carefulGame(random, 2*(fewestRounds+random.IntN(mostRounds-fewestRounds+1)))
		if ok && isPuzzle(position, winIn) {
			return Puzzle{Moves: moves, WinIn: winIn}
		}
	}
}

func isPuzzle(position connect4.Position, winIn int) bool {
	const fewestChoices = 4
	return len(quietColumns(position)) >= fewestChoices &&
		len(lookahead.WinningColumns(position, winIn-1)) == 0 &&
		len(lookahead.WinningColumns(position, winIn)) == 1
}

// carefulGame plays at random, leaning to the centre and never allowing a win in one, so that the
// position looks like one from a real game. It fails if a side runs out of such moves.
func carefulGame(random *rand.Rand, stones int) (position connect4.Position, moves []int, ok bool) {
	position = connect4.Empty(connect4.Standard)
	for range stones {
		quiet := quietColumns(position)
		if len(quiet) == 0 {
			return position, nil, false
		}
		column := quiet[min(random.IntN(len(quiet)), random.IntN(len(quiet)))]
		position, moves = position.After(column), append(moves, column)
	}
	return position, moves, true
}

// quietColumns returns, centre first, the moves after which the opponent has no win in one.
func quietColumns(position connect4.Position) []int {
	return slices.DeleteFunc(position.Size().CentreFirst(), func(column int) bool {
		return !position.CanPlay(column) || position.After(column).WinningColumn() != 0
	})
}
