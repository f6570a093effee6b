package solver

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
)

// onEachPath runs a test with an empty table on each path, and skips those that the processor lacks.
func onEachPath(t *testing.T, test func(t *testing.T, s *Solver)) {
	for _, path := range []Path{AVX512, AVX2, Plain} {
		t.Run(string(path), func(t *testing.T) {
			if !slices.Contains(Paths(), path) {
				t.Skipf("this processor cannot run the %s path", path)
			}
			test(t, NewOn(path, 0))
		})
	}
}

// newReference returns a Solver that takes no path at all, but leaves every node to worker.search.
func newReference() *Solver {
	s := New(0)
	s.narrow.hire = func() *worker[uint64] { return &worker[uint64]{board: &narrowBoard{table: s.table}} }
	return s
}

func TestEveryPathVisitsTheNodesOfTheReference(t *testing.T) {
	random, reference, wide := seeded(), newReference(), New(0)
	var positions []connect4.Position
	var results []Result
	for _, size := range connect4.Sizes() {
		if !isNarrow(size) {
			continue
		}
		for range 4 {
			position := quiet(random, size, min(size.Cells()-4, 26))
			result := reference.Solve(t.Context(), position, Options{})
			require.True(t, result.Exact())
			require.Equal(t, result.window(), solveWide(wide, position).window(), "%+v", position)
			positions, results = append(positions, position), append(results, result)
		}
	}
	onEachPath(t, func(t *testing.T, s *Solver) {
		for i, position := range positions {
			require.Equal(t, results[i], s.Solve(t.Context(), position, Options{}), "%+v", position)
		}
	})
}

// The counts are the search's fingerprint: a change that is meant only to save time must keep them.
// The positions share one table, so each count depends on those before it.
func TestNodeCountsArePinned(t *testing.T) {
	onEachPath(t, func(t *testing.T, s *Solver) {
		for _, c := range []struct {
			size  connect4.Size
			moves string
			want  Result
		}{
			{connect4.Standard, "226744515337", Result{7, 7, 6_342}},
			{connect4.Standard, "444443355", Result{-3, -3, 74_159}},
			{connect4.Standard, "4453362215", Result{3, 3, 38_683}},
			{connect4.Size{Columns: 6, Rows: 4}, "-", Result{-1, -1, 17_418}},
			{connect4.Size{Columns: 8, Rows: 7}, "45544554366336634554", Result{0, 0, 949_850}},
			{connect4.Size{Columns: 9, Rows: 4}, "55554664", Result{1, 1, 76_370}},
		} {
			assert.Equal(t, c.want, s.Solve(t.Context(), connect4test.Position(t, c.size, c.moves), Options{}), "%s on %v", c.moves, c.size)
		}
	})
}

// The assembler would take these in silence, and a processor with only AVX2 would not.
func TestAVX2UsesNoRegisterOfAVX512(t *testing.T) {
	assembly, err := os.ReadFile("avx2_amd64.s")
	require.NoError(t, err)
	require.Contains(t, string(assembly), "Y1,")
	assert.NotRegexp(t, `\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`, string(assembly))
	assert.NotRegexp(t, `(?m)^// Requires:.*AVX512`, string(assembly))
}
