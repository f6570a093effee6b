package memory

// The terms of a lone player's score. A hint costs more than the miss that it saves.
const (
	PairPoints = 100
	MissCost   = 10
	HintCost   = 25
)

// Score returns a lone player's points so far, given the hints taken. It is never negative.
func (g *Game) Score(hints int) int {
	pairs := g.Pairs(0)
	misses := g.Moves() - pairs
	return max(0, PairPoints*pairs-MissCost*misses-HintCost*hints)
}
