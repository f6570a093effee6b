//go:build !amd64

package solver

func vectorPaths() []Path { return nil }
