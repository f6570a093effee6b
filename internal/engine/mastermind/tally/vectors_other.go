//go:build !amd64

package tally

func paths() []path { return []path{plain} }

func (*Counter) countVectors(*column) { panic("tally: no vector path") }

func (*Counter) weighVectors([]Knot, *Weights) int { panic("tally: no vector path") }
