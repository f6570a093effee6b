package strategy

import (
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// floorKnots returns weights that no part can cost less than, where no guess makes more than fan
// parts. Each knot is the most secrets that so many guesses can find, and any further secret takes
// one guess more.
func floorKnots(space *tally.Space, fan, secrets int, knots []tally.Knot) []tally.Knot {
	fan = max(fan, 2)
	afterPossible, afterImpossible := min(fan-1, space.Win), min(fan, space.Win)
	for found := 0; found < secrets; found = max(1+afterPossible*found, afterImpossible*found) {
		knots = append(knots, tally.Knot{At: uint32(found), Slope: 1})
	}
	return knots
}

// estimateUnit is the weight of one guess in an estimate.
const estimateUnit = 16

// estimateKnots follows the costs that good strategies reach: 1 for one secret, 3 for two, and from
// there a third of a guess more for a further secret each time that their number doubles.
var estimateKnots = func() []tally.Knot {
	knots := []tally.Knot{{At: 0, Slope: estimateUnit}, {At: 1, Slope: estimateUnit}, {At: 2, Slope: 1}}
	for at := uint32(3); at < tally.MaxSecrets; at *= 2 {
		knots = append(knots, tally.Knot{At: at, Slope: 2}, tally.Knot{At: at + at/2, Slope: 3})
	}
	return knots
}()

// Estimate returns weights for parts of a set of this size, in proportion to their likely cost.
func Estimate(secrets int) []tally.Knot {
	n := 1
	for n < len(estimateKnots) && int(estimateKnots[n].At) < secrets {
		n++
	}
	return estimateKnots[:n]
}
