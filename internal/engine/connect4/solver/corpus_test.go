package solver

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/corpus"
	"github.com/parlor/parlor/internal/engine/connect4"
)

func replay(tb testing.TB, size connect4.Size, text string) connect4.Position {
	tb.Helper()
	moves, err := connect4.ParseMoves(text)
	require.NoError(tb, err)
	position, err := connect4.Replay(size, moves)
	require.NoError(tb, err)
	return position
}

func TestPublicSetsGetTheirPublishedScores(t *testing.T) {
	for _, set := range []string{"L3_R1", "L2_R1", "L2_R2", "L1_R1"} {
		t.Run(set, func(t *testing.T) {
			text, err := os.ReadFile(corpus.Path(t, "connect4/"+set+".txt"))
			require.NoError(t, err)
			s := New(64 << 20)
			for line := range strings.Lines(string(text)) {
				fields := strings.Fields(line)
				want, err := strconv.Atoi(fields[1])
				require.NoError(t, err)
				got := s.Solve(t.Context(), replay(t, connect4.Standard, fields[0]), Options{})
				require.Equal(t, exactly(want), window{got.Min, got.Max}, fields[0])
			}
		})
	}
}
