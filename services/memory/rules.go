package memory

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/match"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

const (
	generatorVersion   = 1
	defaultRevealDelay = time.Second
)

var presets = map[memoryv1.Preset]memory.Size{
	memoryv1.Preset_PRESET_EASY:   {Rows: 4, Columns: 4},
	memoryv1.Preset_PRESET_MEDIUM: {Rows: 6, Columns: 6},
	memoryv1.Preset_PRESET_HARD:   {Rows: 8, Columns: 8},
}

// rules is Memory as internal/match sees it.
type rules struct{}

func (rules) DefaultSeats(*memoryv1.CreateGameRequest) []*matchv1.SeatRequest {
	return []*matchv1.SeatRequest{match.Me()}
}

func (rules) Deal(_ context.Context, req *memoryv1.CreateGameRequest, table match.Table) (board, match.Setup, error) {
	size := presets[cmp.Or(req.GetPreset(), memoryv1.Preset_PRESET_MEDIUM)]
	size.Rows = cmp.Or(int(req.GetRows()), size.Rows)
	size.Columns = cmp.Or(int(req.GetColumns()), size.Columns)
	if err := size.Validate(); err != nil {
		return board{}, match.Setup{}, err
	}
	b := board{
		Rows:        size.Rows,
		Columns:     size.Columns,
		Seats:       table.Seats,
		RevealDelay: defaultRevealDelay,
		Deck:        memory.Deal(size, table.Seed.Rand()),
	}
	if delay := req.GetRevealDelay(); delay != nil {
		b.RevealDelay = delay.AsDuration()
	}
	err := b.replay()
	return b, match.Setup{Mode: mode(b), GeneratorVersion: generatorVersion, Paced: true}, err
}

// mode keeps apart the records of games whose times are not comparable.
func mode(b board) string {
	name := fmt.Sprintf("%dx%d", b.Rows, b.Columns)
	if b.Seats == 2 {
		return name + " duel"
	}
	if b.RevealDelay != defaultRevealDelay {
		return fmt.Sprintf("%s %v", name, b.RevealDelay.Round(100*time.Millisecond))
	}
	return name
}

func (rules) Status(game *match.Game[board]) match.Status {
	b := &game.Board
	if b.cards.Over() {
		return match.Status{Over: true, Winner: b.cards.Winner()}
	}
	status := match.Status{Turn: b.cards.ToMove(), NotBefore: b.revealEnd()}
	if _, open := b.cards.Open(); open && game.Seats[status.Turn].IsBot() {
		status.NotBefore = b.LastFlip.Add(b.RevealDelay / 2) // time to see the bot's first card
	}
	return status
}

func (rules) MoveBot(_ context.Context, turn match.Turn[board]) error {
	_, err := turn.Board.flip(memory.Choose(turn.Board.cards.Shown(), engine.Level(turn.Level()), turn.BotSeed()), turn.Now)
	return err
}

func (rules) Summary(game *match.Game[board]) match.Summary {
	cards := game.Board.cards
	var summary match.Summary
	for seat, play := range cards.Review().Seats {
		score := max(play.Pairs*memory.PairPoints-game.Seats[seat].Hints*memory.HintCost, 0)
		summary.Tallies = append(summary.Tallies, match.Tally{Score: score, Moves: play.Moves})
	}
	if len(game.Seats) == 2 {
		summary.Share = fmt.Sprintf("%d pairs to %d", cards.Pairs(0), cards.Pairs(1))
		return summary
	}
	summary.Tallies[0].Score = cards.Score(game.Seats[0].Hints)
	summary.Share = fmt.Sprintf("%d/%d pairs in %d moves, %v\n%s", cards.Pairs(0), len(game.Board.Deck)/2, cards.Moves(),
		game.Elapsed(game.Outcome.Time).Round(time.Second), trail(cards.Flips()))
	return summary
}

// trail draws the first moves as hits and misses, ten to a line.
func trail(flips []memory.Flip) string {
	const perLine, most = 10, 60
	var squares strings.Builder
	for move := range min(len(flips)/2, most) {
		if move > 0 && move%perLine == 0 {
			squares.WriteString("\n")
		}
		if flips[2*move].Value == flips[2*move+1].Value {
			squares.WriteString("🟦")
		} else {
			squares.WriteString("⬜")
		}
	}
	return squares.String()
}
