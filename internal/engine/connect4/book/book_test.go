package book

import (
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/corpus"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

func TestTheShippedBookAgreesWithItself(t *testing.T) {
	if testing.Short() {
		t.Skip("it walks nine million positions")
	}
	audit := Check(Default(), 50, rand.New(rand.NewPCG(1, 2)))
	audit.Resolve(t.Context(), solver.New(0), 1)
	require.NoError(t, audit.Err())
	for stones, layer := range audit.Layers[:13] {
		assert.Zero(t, layer.Missing, "with %d stones", stones)
	}
}

func TestTheShippedBookHasItsLinesWithinItsSize(t *testing.T) {
	requireLines(t, Default(), Shipped)
	assert.LessOrEqual(t, len(embedded), 8_000_000)
}

func TestTheShippedBookScoresTheFirstMoves(t *testing.T) {
	for i, want := range []int{-2, -1, 0, 1, 0, -1, -2} {
		score, ok := columnScore(Default(), connect4.Empty(connect4.Standard), i+1)
		assert.True(t, ok)
		assert.Equal(t, want, score)
	}
}

func TestTheShippedBookHasThePublishedScores(t *testing.T) {
	held := 0
	for _, set := range []string{"L1_R1", "L1_R2", "L1_R3"} {
		text, err := os.ReadFile(corpus.Path(t, "connect4/"+set+".txt"))
		require.NoError(t, err)
		for line := range strings.Lines(string(text)) {
			fields := strings.Fields(line)
			if score, ok := Default().Score(connect4test.Position(t, connect4.Standard, fields[0])); ok {
				held++
				require.Equal(t, fields[1], strconv.Itoa(score), fields[0])
			}
		}
	}
	t.Logf("the book holds %d of them", held)
	assert.Positive(t, held)
}

func TestTheBookKnowsNoOtherBoard(t *testing.T) {
	_, ok := Default().Score(connect4.Empty(connect4.Standard))
	assert.True(t, ok)
	_, ok = Default().Score(connect4.Empty(connect4.Size{Columns: 6, Rows: 6}))
	assert.False(t, ok)
}

func TestTheBookKnowsNoPositionAfterAPass(t *testing.T) {
	_, ok := Default().Score(connect4test.Position(t, connect4.Standard, "445").Pass())
	assert.False(t, ok)
}

func TestParseRefusesDamage(t *testing.T) {
	for want, contents := range map[string][]string{
		"the header is missing":              {"", "Parlor"},
		"cut short":                          {header, embedded[:1000], embedded[:len(embedded)-1]},
		"no book can hold 13 stones on 7x6":  {header + "\x07\x06\x0D"},
		"no book can hold 2 stones on 200x6": {header + "\xC8\x06\x02"},
	} {
		for _, content := range contents {
			_, err := Parse(content)
			assert.ErrorContains(t, err, want)
		}
	}
}

// BenchmarkParse is all that a program pays for the book before its first lookup.
func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		_, err := Parse(embedded)
		require.NoError(b, err)
	}
}
