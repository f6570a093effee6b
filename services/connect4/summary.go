package connect4

import (
	"fmt"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/match"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// A daily puzzle in which every drop was hinted scores nothing.
const (
	winPoints       = 500
	emptyCellPoints = 10 // for a win on the board, not by forfeit
	drawPoints      = 250
	hintCost        = 200
)

func (rules) Summary(game *match.Game[board]) match.Summary {
	summary := match.Summary{Share: shareGame(game)}
	if game.Board.WinIn > 0 {
		summary.Share = sharePuzzle(game)
	}
	for seat := range game.Seats {
		score := max(points(game, seat)-hintCost*game.Seats[seat].Hints, 0)
		summary.Tallies = append(summary.Tallies, match.Tally{Score: score, Moves: game.Board.drops(seat)})
	}
	return summary
}

func points(game *match.Game[board], seat int) int {
	position := game.Board.position
	switch verdict := game.Outcome.Standings[seat].Verdict; {
	case verdict == matchv1.Verdict_VERDICT_DRAW:
		return drawPoints
	case verdict != matchv1.Verdict_VERDICT_WIN:
		return 0
	case position.Winner() == connect4.None:
		return winPoints
	default:
		return winPoints + emptyCellPoints*(position.Size().Cells()-position.Stones())
	}
}

func shareGame(game *match.Game[board]) string {
	result := "No winner"
	switch game.Outcome.Winner {
	case blackSeat:
		result = "Black won"
	case redSeat:
		result = "Red won"
	}
	picture := strings.NewReplacer("B", "⚫", "R", "🔴", ".", "⚪").Replace(game.Board.position.String())
	return fmt.Sprintf("%s at move %d\n%s", result, len(game.Board.Moves), picture)
}

// sharePuzzle shows neither the board nor a column.
func sharePuzzle(game *match.Game[board]) string {
	b := &game.Board
	result, mark := "not solved", "❌"
	if game.Outcome.Winner == blackSeat {
		result, mark = "solved in "+game.Elapsed(game.Outcome.Time).Round(time.Second).String(), "✅"
	}
	return fmt.Sprintf("Win in %d: %s\n%s%s%s", b.WinIn, result,
		strings.Repeat("⚫", b.drops(blackSeat)), mark, strings.Repeat("💡", min(game.Seats[blackSeat].Hints, b.WinIn)))
}
