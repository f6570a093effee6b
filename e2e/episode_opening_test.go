package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/system/systemtest"
)

func TestAnEpisodeCanStartFromTheEmptyBoard(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	start := func(kind catalog.Game, settings string, emptyBoard bool) string {
		game := gameclient.Client{Game: kind, Conn: sys.Conn}
		steps := playEpisode(t, game, settings+`,"seed":3`, &episodeOptions{EmptyBoard: emptyBoard}, scripted())
		return steps[0].GetObservation().GetText()
	}
	for botFirst, discsOnEmptyBoard := range map[bool]int{false: 0, true: 1} {
		settings := fmt.Sprintf(`"bot":{"level":"LEVEL_BEGINNER","movesFirst":%t}`, botFirst)
		discs := func(emptyBoard bool) int {
			text := start(catalog.Connect4, settings, emptyBoard)
			return strings.Count(text, " B") + strings.Count(text, " R")
		}
		assert.Equal(t, discsOnEmptyBoard, discs(true), settings)
		assert.Greater(t, discs(false), 1, "the seed's opening is the default")
	}
	for kind, settings := range shortGames {
		if kind != catalog.Connect4 {
			assert.Equal(t, start(kind, settings, false), start(kind, settings, true), "%s ignores the option", kind.Name)
		}
	}
}
