//go:build !amd64

package solver

const hasVectors = false

func newVectorSearch(*narrowBoard) subtreeSearch[uint64] { return nil }
