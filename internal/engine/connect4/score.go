package connect4

import "fmt"

// A score is for the side to move, with best play by both. It is 0 for a draw. A win is positive,
// and larger the sooner it comes: 1 is a win with the winner's last stone. A loss is the negative
// of the opponent's win.

// WinScore returns the score of a win whose last stone joins the given number of stones.
func (s Size) WinScore(stonesBefore int) int {
	return (s.Cells() + 1 - stonesBefore) / 2
}

// ScoreRange returns the scores of the quickest loss and the quickest win that can be imagined.
func (p Position) ScoreRange() (lowest, highest int) {
	return -p.Size().WinScore(p.Stones() + 1), p.Size().WinScore(p.Stones())
}

// MovesToWin returns how many more stones the winner drops, the winning one included, if the
// position has the given score. It is 0 for a draw.
func (p Position) MovesToWin(score int) int {
	lowest, highest := p.ScoreRange()
	switch {
	case score > 0:
		return highest - score + 1
	case score < 0:
		return score - lowest + 1
	default:
		return 0
	}
}

// Describe says in words what is known of a score that lies from lowest to highest, as in
// "win in 3 moves" or "draw or loss". Moves are the winner's own.
func (p Position) Describe(lowest, highest int) string {
	switch {
	case lowest == 0 && highest == 0:
		return "draw"
	case lowest == highest && lowest > 0:
		return "win in " + countMoves(p.MovesToWin(lowest))
	case lowest == highest:
		return "loss in " + countMoves(p.MovesToWin(lowest))
	case lowest > 0:
		return "win in at most " + countMoves(p.MovesToWin(lowest))
	case highest < 0:
		return "loss in at most " + countMoves(p.MovesToWin(highest))
	case lowest == 0:
		return "win or draw"
	case highest == 0:
		return "draw or loss"
	default:
		return "not known"
	}
}

func countMoves(n int) string {
	if n == 1 {
		return "1 move"
	}
	return fmt.Sprintf("%d moves", n)
}
