package analysis

import "cmp"

const (
	// outcomeRegret is the regret of each step down from a win to a draw to a loss.
	outcomeRegret = 0.5
	// maxDelayRegret is the regret that ever slower wins, or ever quicker losses, approach.
	maxDelayRegret = 0.1
	// halfDelay is the delay, in the winner's moves, that has half of maxDelayRegret.
	halfDelay = 4
)

// Regret returns what a move gave away, from 0 to 1, given the exact scores of the best column and of
// the column played. It is 0 for a best move, 1 for turning a win into a loss, and 0.5 for a step
// down to or from a draw. A slower win or a quicker loss has under 0.1 on any board: 0.02 for one
// move, 0.05 for four, and more for each further move.
func Regret(best, played int) float64 {
	if played >= best {
		return 0
	}
	if steps := cmp.Compare(best, 0) - cmp.Compare(played, 0); steps > 0 {
		return outcomeRegret * float64(steps)
	}
	delay := float64(best - played)
	return maxDelayRegret * delay / (delay + halfDelay)
}

// Regret returns what the graded move gave away, and whether both that and a best column are proved.
// Where the scores are not settled, it is the least that their bounds allow, so that no move is blamed
// without proof.
func (g Grade) Regret() (regret float64, exact bool) {
	if g.Quality == Best {
		return 0, true
	}
	least, most := Regret(g.Best.Min, g.Played.Max), Regret(g.Best.Max, g.Played.Min)
	return least, least == most && g.Best.Column != 0
}
