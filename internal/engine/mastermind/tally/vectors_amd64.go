package tally

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../../tools/asm ./mastermind -pkg tally -out ../../internal/engine/mastermind/tally/kernels_amd64.s -stubs ../../internal/engine/mastermind/tally/kernels_amd64.go

const (
	avx512 path = "avx512"
	avx2   path = "avx2"

	// half is the lanes of one AVX2 vector.
	half = Lanes / 2
)

// paths returns the paths that this processor has, fastest first.
func paths() []path {
	switch {
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX2:
		return []path{avx512, avx2, plain}
	case cpu.X86.HasAVX2:
		return []path{avx2, plain}
	}
	return []path{plain}
}

func (c *Counter) countVectors(block *column) {
	space, replies := c.space, &c.replies[0][0]
	keep := uint32(0) // the first chunk replaces the sizes, and later ones add to them
	for start := 0; start < len(c.spreads); start += chunk {
		secrets, n := &c.spreads[start].counts[0], min(chunk, len(c.spreads)-start)
		if c.path == avx512 {
			scoreAVX512(&block.colors[0], space.Pegs, &space.offsets[0], secrets, n, replies)
			countAVX512(replies, n, space.Win, keep, &c.sizes[0][0])
		} else {
			for lane := 0; lane < Lanes; lane += half {
				scoreAVX2(&block.colors[lane], space.Pegs, &space.offsets[0], secrets, n, replies)
				countAVX2(replies, n, space.Win, keep, &c.sizes[0][lane])
			}
		}
		keep = ^uint32(0)
	}
}

func (c *Counter) weighVectors(knots []Knot, weights *Weights) int {
	rows, first, n := c.space.Win, &knots[0].At, len(knots)
	if c.path == avx512 {
		return int(weighAVX512(&c.sizes[0][0], rows, first, n, &weights[0]))
	}
	low := weighAVX2(&c.sizes[0][0], rows, first, n, &weights[0])
	high := weighAVX2(&c.sizes[0][half], rows, first, n, &weights[half])
	return int(min(low, high))
}
