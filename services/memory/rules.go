package memory

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/engine/referee"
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
	memoryv1.Preset_PRESET_MEDIUM: memory.Medium,
	memoryv1.Preset_PRESET_HARD:   {Rows: 8, Columns: 8},
}

// rules is Memory as internal/match sees it.
type rules struct{}

func (rules) DefaultSeats(*memoryv1.CreateGameRequest) []*matchv1.SeatRequest {
	return []*matchv1.SeatRequest{match.Me()}
}

func (rules) Deal(_ context.Context, req *memoryv1.CreateGameRequest, terms match.Terms) (*board, match.Setup, error) {
	size := presets[cmp.Or(req.GetPreset(), memoryv1.Preset_PRESET_MEDIUM)]
	size.Rows = cmp.Or(int(req.GetRows()), size.Rows)
	size.Columns = cmp.Or(int(req.GetColumns()), size.Columns)
	if err := size.Validate(); err != nil {
		return nil, match.Setup{}, err
	}
	b := &board{
		Rows:        size.Rows,
		Columns:     size.Columns,
		SeatCount:   terms.Seats,
		RevealDelay: defaultRevealDelay,
		Deck:        memory.Deal(size, terms.Seed.Rand()),
	}
	if delay := req.GetRevealDelay(); delay != nil {
		b.RevealDelay = delay.AsDuration()
	}
	err := b.Restore()
	return b, match.Setup{Mode: mode(b), Details: b.RevealDelay.String(), GeneratorVersion: generatorVersion, Paced: true}, err
}

// mode keeps apart the records of games whose times are not comparable.
func mode(b *board) string {
	name := fmt.Sprintf("%dx%d", b.Rows, b.Columns)
	if b.SeatCount == 2 {
		return name + " duel"
	}
	if b.RevealDelay != defaultRevealDelay {
		return fmt.Sprintf("%s %v", name, b.RevealDelay.Round(100*time.Millisecond))
	}
	return name
}

func (rules) BotMove(_ context.Context, game *match.Game[*board]) (referee.Move, error) {
	return memory.Pick(memory.Choose(game.Board.Shown(), game.BotLevel(), game.BotSeed())), nil
}

func (rules) Grade(_ context.Context, b *board, move referee.Move) (referee.Grade, error) {
	pick := move.(memory.Pick)
	grade, err := b.GradeFlip(int(pick))
	return regretOf(pick, grade), err
}
