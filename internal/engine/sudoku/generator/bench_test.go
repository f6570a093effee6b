package generator

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

func BenchmarkStream(b *testing.B) {
	for difficulty := logic.Easy; difficulty <= logic.Diabolical; difficulty++ {
		b.Run(difficulty.String(), func(b *testing.B) {
			options := Options{Count: int64(b.N), Threads: 1}
			for _, err := range Stream(b.Context(), Spec{Difficulty: difficulty}, chance.FromInt(1), options) {
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "puzzles/s")
		})
	}
}
