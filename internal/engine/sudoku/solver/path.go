package solver

// Path is one form of the sweep. All give the same results.
type Path struct {
	name  string
	sweep sweepFunc
}

// String returns "avx512", "avx2" or "plain".
func (p Path) String() string { return p.name }

// Paths returns the paths that this CPU can run, fastest first.
func Paths() []Path {
	return append(vectorPaths(), Path{"plain", sweepPlain})
}

// Fastest returns the first of Paths.
func Fastest() Path { return Paths()[0] }
