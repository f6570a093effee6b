package forms

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
)

func FuzzLine(f *testing.F) {
	for _, seed := range []string{"4453 -2", `"4, 10,5",1`, "4 4 5", "-", "\u00a0", "[10] 3", "4453,-2", "x,o,b", `"000,0"0`, "\"1\t,\""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reader := Reader{Size: connect4.Size{Columns: 11, Rows: 6}, FirstColumn: len(text) % 2}
		read, err := reader.Parse(text)
		if err != nil {
			return
		}
		again, err := reader.Parse(read.Written)
		require.NoError(t, err, "the moves that are printed can be read")
		assert.Equal(t, read, again)
		assert.False(t, read.Position.Over())
	})
}
