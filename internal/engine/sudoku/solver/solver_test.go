package solver

import (
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/corpus"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
)

var (
	puzzle = sudoku.MustParse("...6.81...4...5...5..49..6..19......4.59.....2...........8.6.946782...5..9.1.....")
	answer = sudoku.MustParse("937628145846715932521493867719364528485972613263581479152836794678249351394157286")
)

func onEachPath(t *testing.T, test func(t *testing.T, s *Solver)) {
	t.Helper()
	for _, name := range []string{"avx512", "avx2", "plain"} {
		t.Run(name, func(t *testing.T) { test(t, New(pathOrSkip(t, name))) })
	}
}

func pathOrSkip(t *testing.T, name string) Path {
	t.Helper()
	i := slices.IndexFunc(Paths(), func(path Path) bool { return path.name == name })
	if i < 0 {
		t.Skipf("this CPU lacks %s", name)
	}
	return Paths()[i]
}

func solveAll(s *Solver, grids ...sudoku.Grid) []Result {
	results := make([]Result, len(grids))
	s.SolveAll(grids, results)
	return results
}

func rounds(full int) int {
	if testing.Short() {
		return full / 10
	}
	return full
}

func TestKnownGrids(t *testing.T) {
	wrongFull := answer
	wrongFull[0], wrongFull[1] = answer[1], answer[0]
	grids := []sudoku.Grid{puzzle, answer, wrongFull, {}, {1, 1}, {0: 4, 20: 4}, {8: 7, 80: 7}, {40: 10}, {255}}
	want := []Result{{1, answer}, {1, answer}, {}, {Count: Several}, {}, {}, {}, {}, {}}
	onEachPath(t, func(t *testing.T, s *Solver) {
		assert.Equal(t, want, solveAll(s, grids...))
		assert.Empty(t, solveAll(s))
	})
	for i, grid := range grids {
		assert.Equal(t, want[i], Solve(grid))
	}
}

// nearPuzzle returns part of a full grid, at times with one digit changed, so that all three counts
// are common.
func nearPuzzle(random *rand.Rand) sudoku.Grid {
	grid := answer.Shuffled(random)
	for _, cell := range random.Perm(sudoku.Cells)[:40+random.IntN(16)] {
		grid[cell] = 0
	}
	if random.IntN(3) == 0 {
		grid[random.IntN(sudoku.Cells)] = uint8(1 + random.IntN(9))
	}
	return grid
}

func TestEverySearchAgreesWithPlainBacktracking(t *testing.T) {
	random := chance.FromInt(1).Rand()
	grids, want := make([]sudoku.Grid, rounds(3000)), make([]Result, rounds(3000))
	var seen [Several + 1]int
	for i := range grids {
		grids[i] = nearPuzzle(random)
		want[i].Count, want[i].Answer = sudokutest.Solve(grids[i])
		seen[want[i].Count]++
		require.Equal(t, want[i], solveByCover(&grids[i]), "%v", grids[i])
	}
	for count, times := range seen {
		assert.Greater(t, times, len(grids)/20, "grids with count %d", count)
	}
	onEachPath(t, func(t *testing.T, s *Solver) { assert.Equal(t, want, solveAll(s, grids...)) })
}

func TestVectorSweepsMatchThePlainOne(t *testing.T) {
	for _, name := range []string{"avx512", "avx2"} {
		t.Run(name, func(t *testing.T) {
			path, random := pathOrSkip(t, name), chance.FromInt(2).Rand()
			for range rounds(200) {
				var plain lanes
				for lane := range width {
					var n node
					grid := nearPuzzle(random)
					n.load(&grid)
					plain.put(lane, &n)
				}
				vector := plain
				for range 10 {
					wantDead, wantQuiet := sweepPlain(&plain, 1<<width-1)
					dead, quiet := path.sweep(&vector, 1<<width-1)
					if plain != vector { // require.Equal would spend longer comparing than the sweeps take
						require.Equal(t, plain, vector, path)
					}
					require.Equal(t, [2]uint16{wantDead, wantQuiet}, [2]uint16{dead, quiet}, path)
				}
			}
		})
	}
}

// The assembler would take these registers in silence, and an AVX2 CPU would not.
func TestAVX2UsesOnlySixteenRegisters(t *testing.T) {
	assembly, err := os.ReadFile("sweep_amd64.s")
	require.NoError(t, err)
	require.Contains(t, string(assembly), "Y1,")
	assert.NotRegexp(t, `\b[XY](1[6-9]|[23][0-9])\b`, string(assembly))
}

func TestNorvigsGridsInAnyDisguise(t *testing.T) {
	onEachPath(t, func(t *testing.T, s *Solver) {
		random := chance.FromInt(3).Rand()
		for range rounds(100) {
			results := solveAll(s, sudokutest.Impossible.Shuffled(random), sudokutest.Ambiguous.Shuffled(random))
			require.Equal(t, []Result{{}, {Count: Several}}, results)
		}
	})
}

func TestSparseGridsGetTheSameCountFromBothSearches(t *testing.T) {
	random := chance.FromInt(4).Rand()
	grids := make([]sudoku.Grid, rounds(5000))
	for i := range grids {
		grids[i] = sudokutest.Sparse(random)
	}
	for i, result := range solveAll(New(Fastest()), grids...) {
		require.Equal(t, solveByCover(&grids[i]), result, "%v", grids[i])
	}
}

func TestDigAllMatchesCountingAfterEachGroup(t *testing.T) {
	random := chance.FromInt(5).Rand()
	digs := make([]Dig, 40)
	want := make([]sudoku.Grid, len(digs))
	for i := range digs {
		digs[i].Grid = answer.Shuffled(random)
		want[i] = digs[i].Grid
		size := 1 << (i % 3)
		for order := random.Perm(sudoku.Cells); i > 0 && len(order) >= size; order = order[size:] {
			var group []uint8
			emptied := want[i]
			for _, cell := range order[:size] {
				group, emptied[cell] = append(group, uint8(cell)), 0
			}
			digs[i].Groups = append(digs[i].Groups, group)
			if Solve(emptied).Count == 1 {
				want[i] = emptied
			}
		}
	}
	onEachPath(t, func(t *testing.T, s *Solver) {
		dug := slices.Clone(digs)
		s.DigAll(dug)
		for i := range dug {
			assert.Equal(t, want[i], dug[i].Grid)
		}
	})
}

func readSet(tb testing.TB, name string) (grids []sudoku.Grid) {
	tb.Helper()
	text, err := os.ReadFile(corpus.Path(tb, "sudoku/"+name+".txt"))
	require.NoError(tb, err)
	for line := range strings.FieldsSeq(string(text)) {
		grids = append(grids, sudoku.MustParse(line))
	}
	require.NotEmpty(tb, grids)
	return grids
}

func TestPublicSets(t *testing.T) {
	for name, count := range map[string]int{"easy10k": 1, "17clue": 1, "top1465": 1, "hardest1106": 1, "several": Several} {
		t.Run(name, func(t *testing.T) {
			grids := readSet(t, name)
			onEachPath(t, func(t *testing.T, s *Solver) {
				for i, result := range solveAll(s, grids...) {
					require.Equal(t, count, result.Count, "%v", grids[i])
					if count == 1 {
						verdict, err := sudoku.Verify(grids[i], result.Answer)
						require.NoError(t, err)
						require.Equal(t, sudoku.Valid, verdict.Status)
					}
				}
			})
		})
	}
}

func BenchmarkPublicSets(b *testing.B) {
	for _, name := range []string{"easy10k", "17clue", "top1465", "hardest1106"} {
		for _, path := range Paths() {
			b.Run(name+"/"+path.String(), func(b *testing.B) {
				grids := readSet(b, name)
				results := make([]Result, len(grids))
				benchmark(b, path, len(grids), func(s *Solver) { s.SolveAll(grids, results) })
			})
		}
	}
}

func BenchmarkDigAll(b *testing.B) {
	random := chance.FromInt(6).Rand()
	digs := make([]Dig, 1024)
	for i := range digs {
		digs[i].Grid = answer.Shuffled(random)
		for _, cell := range random.Perm(sudoku.Cells) {
			digs[i].Groups = append(digs[i].Groups, []uint8{uint8(cell)})
		}
	}
	for _, path := range Paths() {
		b.Run(path.String(), func(b *testing.B) {
			benchmark(b, path, len(digs), func(s *Solver) { s.DigAll(slices.Clone(digs)) })
		})
	}
}

// benchmark reports sweeps too: their number is the fingerprint of the search.
func benchmark(b *testing.B, path Path, puzzles int, run func(*Solver)) {
	b.Helper()
	sweeps := 0
	s := New(Path{sweep: func(l *lanes, busy uint16) (dead, quiet uint16) {
		sweeps += bits.OnesCount16(busy)
		return path.sweep(l, busy)
	}})
	for b.Loop() {
		run(s)
	}
	done := float64(b.N * puzzles)
	b.ReportMetric(done/b.Elapsed().Seconds(), "puzzles/s")
	b.ReportMetric(float64(sweeps)/done, "sweeps/puzzle")
}
