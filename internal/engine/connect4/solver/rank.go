package solver

import "github.com/parlor/parlor/internal/engine/connect4"

// What a move's rank gains or loses for each thing that it leads to, tuned for the fewest nodes on
// random openings. A steady preference among columns counts for more than it seems to deserve:
// answers that are alike make different lines of play meet in the table.
const (
	rankThreat     = 50 // a threat that does not lie just above one of the opponent's
	rankNearThreat = 50 // again, if it is one stone from being playable
	rankStack      = 16 // two stones on top of a column, with room for two more
	rankPair       = 7  // a line, not upright, with two or more stones and none of the opponent's
	rankCentre     = 5  // each column that is further from the middle
	rankHeight     = 4  // each stone under the move
	rankReply      = 7  // lost for each move that the opponent is left with
	rankLoophole   = 4  // lost for each line of the opponent's that following up does not stop

	rankBase = 1024 // keeps every rank above 0
)

// columnRanks returns the part of a rank that depends only on the column, counted from 0.
func columnRanks(size connect4.Size) (ranks [connect4.MaxSide]int) {
	for place, column := range size.CentreFirst() {
		ranks[column-1] = rankBase - rankCentre*place
	}
	return ranks
}

// mostCentral returns the column nearest the middle among those allowed.
func mostCentral(ranks [connect4.MaxSide]int, allowed func(column int) bool) int {
	best, bestRank := 0, 0
	for column, rank := range ranks {
		if rank > bestRank && allowed(column) {
			best, bestRank = column, rank
		}
	}
	return best
}
