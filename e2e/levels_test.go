package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/engine/connect4/bot"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
	"github.com/parlor/parlor/internal/engine/memory"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// The services hand a level to an engine by its number.
func TestEveryEngineNumbersItsLevelsAsTheProtoDoes(t *testing.T) {
	for level, inEngines := range map[matchv1.Level][]any{
		matchv1.Level_LEVEL_BEGINNER: {bot.Beginner, breaker.Beginner, memory.Beginner},
		matchv1.Level_LEVEL_CLASSIC:  {bot.Classic, breaker.Classic, memory.Classic},
		matchv1.Level_LEVEL_MEDIUM:   {bot.Medium, breaker.Medium, memory.Medium},
		matchv1.Level_LEVEL_HARD:     {bot.Hard, breaker.Hard, memory.Hard},
		matchv1.Level_LEVEL_PERFECT:  {bot.Perfect, breaker.Perfect, memory.Perfect},
	} {
		assert.Equal(t, []any{bot.Level(level), breaker.Level(level), memory.Level(level)}, inEngines)
	}
}
