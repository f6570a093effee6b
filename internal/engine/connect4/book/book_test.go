package book

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/corpus"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
)

func TestTheShippedBookIsWholeAndAgreesWithItself(t *testing.T) {
	audit := Check(Default(), Shipped)
	require.NoError(t, audit.Err())
	assert.Zero(t, audit.Missing)
	requireLines(t, Default(), Shipped)
	assert.LessOrEqual(t, len(embedded), 5_000_000)
}

func TestTheShippedBookScoresTheFirstMoves(t *testing.T) {
	for i, want := range []int{-2, -1, 0, 1, 0, -1, -2} {
		score, ok := columnScore(Default(), Shipped.Root, i+1)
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

func TestLayersHaveThePublishedNumbersOfPositions(t *testing.T) {
	layer := []connect4.Position{Shipped.Root}
	for _, want := range []int{7, 49, 238, 1120, 4263, 16422} {
		layer = children(layer)
		count := 0
		for _, position := range layer {
			if count++; position.Mirror() != position {
				count++
			}
		}
		assert.Equal(t, want, count)
	}
}

func TestParseRefusesDamage(t *testing.T) {
	first, second := embedded[len(header):][:recordBytes], "\xff\x00\x00\x00\x00\x00\x00\x00"
	for content, want := range map[string]string{
		"":                          "the header is missing",
		header + first[:5]:          "cut short",
		header + second + first:     "entry 2 of the book is out of order",
		header + first[:7] + "\x08": "plays in column 8",
	} {
		_, err := Parse(content)
		assert.ErrorContains(t, err, want)
	}
}
