//go:build !amd64

package solver

func hasVectors(Path) bool { return false }

func newVectorSearch(Path, *narrowBoard) subtreeSearch[uint64] { return nil }
