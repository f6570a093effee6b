package solver

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/corpus"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
)

func TestPublicSetsGetTheirPublishedScores(t *testing.T) {
	for _, set := range []string{"L3_R1", "L2_R1", "L2_R2", "L1_R1"} {
		t.Run(set, func(t *testing.T) {
			text, err := os.ReadFile(corpus.Path(t, "connect4/"+set+".txt"))
			require.NoError(t, err)
			s := New(0)
			for line := range strings.Lines(string(text)) {
				fields := strings.Fields(line)
				want, err := strconv.Atoi(fields[1])
				require.NoError(t, err)
				got := s.Solve(t.Context(), connect4test.Position(t, connect4.Standard, fields[0]), Options{})
				require.Equal(t, exactly(want), got.window(), fields[0])
			}
		})
	}
}
