package play

// What a solved puzzle is worth, and what is taken off.
const (
	SolvedPoints = 1000
	MistakeCost  = 20
	HintCost     = 50
)

// Mistakes counts the digits entered that differ from the answer, undone or not. It tells of the
// answer, so it is not for a game in play.
func (g *Game) Mistakes() int {
	mistakes := 0
	for _, entry := range g.Entries {
		if g.IsMistake(entry) {
			mistakes++
		}
	}
	return mistakes
}

// IsMistake reports whether an entry puts in a digit that differs from the answer.
func (g *Game) IsMistake(e Entry) bool { return e.entersDigit() && e.Digit != g.Answer[e.Cell] }

func (e Entry) entersDigit() bool { return !e.Undo && e.Digit != 0 }

// Score returns the points for a finished game, given the hints taken. It is never negative.
func (g *Game) Score(hints int) int {
	if !g.Solved() {
		return 0
	}
	return max(0, SolvedPoints-MistakeCost*g.Mistakes()-HintCost*hints)
}
