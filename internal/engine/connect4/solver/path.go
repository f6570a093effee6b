package solver

import "slices"

// Path is one form of the search of narrow boards. All visit the same nodes.
type Path string

// The paths, fastest first.
const (
	AVX512 Path = "avx512"
	AVX2   Path = "avx2"
	Plain  Path = "plain"
)

// Paths returns the paths that this processor can run, fastest first.
func Paths() []Path {
	return slices.DeleteFunc([]Path{AVX512, AVX2, Plain}, func(p Path) bool { return p != Plain && !hasVectors(p) })
}
