package sudoku_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/refusal"
)

func FuzzGrid(f *testing.F) {
	f.Add(problem.String())
	f.Add(strings.Repeat("0", 80) + "é")
	f.Fuzz(func(t *testing.T, text string) {
		if grid, err := sudoku.Parse(text); err != nil {
			assert.NotEmpty(t, refusal.Reason(err))
		} else {
			assert.Equal(t, strings.ReplaceAll(text, "0", "."), grid.String())
		}
	})
}
