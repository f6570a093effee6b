package bot

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/lookahead"
)

// fallibleMove returns the move of a level below Perfect. One seed serves for a whole game.
func fallibleMove(position connect4.Position, level engine.Level, seed chance.Seed) int {
	random := seed.Derive("connect4 move", int64(position.Stones())).Rand()
	if level == engine.Beginner {
		return beginnerMove(position, random)
	}
	if column := urgentMove(position); column != 0 {
		return column
	}
	switch level {
	case engine.Classic:
		return classicMove(position, random)
	case engine.Medium:
		return thinker{nodes: 120, whim: 25}.move(position, random)
	default:
		return thinker{nodes: 30_000, whim: 8}.move(position, random)
	}
}

// urgentMove returns a win in one, or else the block of a loss in one, or else 0.
func urgentMove(position connect4.Position) int {
	if column := position.WinningColumn(); column != 0 {
		return column
	}
	return position.Pass().WinningColumn()
}

// beginnerMove sees most of its own wins and fewer of the opponent's, and else likes the centre.
func beginnerMove(position connect4.Position, random *rand.Rand) int {
	const seesWinPercent, seesDangerPercent = 80, 40
	if column := position.WinningColumn(); column != 0 && random.IntN(100) < seesWinPercent {
		return column
	}
	if column := position.Pass().WinningColumn(); column != 0 && random.IntN(100) < seesDangerPercent {
		return column
	}
	open := openCentreFirst(position)
	return open[min(random.IntN(len(open)), random.IntN(len(open)))]
}

// classicMove makes the first of two own drops that would win: one that no reply can stop if there
// is one, and else one that merely threatens. Without either it plays at random.
func classicMove(position connect4.Position, random *rand.Rand) int {
	if unstoppable := lookahead.WinningColumns(position, 2); len(unstoppable) > 0 {
		return unstoppable[0]
	}
	open := position.OpenColumns()
	for _, column := range open {
		if position.After(column).Pass().WinningColumn() != 0 {
			return column
		}
	}
	return open[random.IntN(len(open))]
}

// thinker searches so many nodes, with a random liking of less than whim for each column.
type thinker struct {
	nodes, whim int
}

func (t thinker) move(position connect4.Position, random *rand.Rand) int {
	candidates := allCandidates(position)
	for i := range candidates {
		candidates[i].Liking = random.IntN(t.whim)
	}
	return lookahead.Choose(context.Background(), position, candidates, t.nodes)
}

func allCandidates(position connect4.Position) []lookahead.Candidate {
	var candidates []lookahead.Candidate
	for _, column := range openCentreFirst(position) {
		candidates = append(candidates, lookahead.Candidate{Column: column})
	}
	return candidates
}

func openCentreFirst(position connect4.Position) []int {
	return slices.DeleteFunc(position.Size().CentreFirst(), func(column int) bool { return !position.CanPlay(column) })
}
