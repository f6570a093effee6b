package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/engine"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// The services hand a level to an engine by its number.
func TestEveryEngineNumbersItsLevelsAsTheProtoDoes(t *testing.T) {
	for level := matchv1.Level_LEVEL_BEGINNER; level <= matchv1.Level_LEVEL_PERFECT; level++ {
		assert.Equal(t, level.String(), "LEVEL_"+strings.ToUpper(engine.Level(level).String()))
	}
}
