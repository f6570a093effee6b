package solver

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../../tools/asm ./sudoku -pkg solver -out ../../internal/engine/sudoku/solver/sweep_amd64.s -stubs ../../internal/engine/sudoku/solver/sweep_amd64.go

func vectorPaths() (paths []Path) {
	if cpu.X86.HasAVX512F {
		paths = append(paths, Path{"avx512", func(l *lanes, _ uint16) (dead, quiet uint16) {
			return sweepAVX512(&l.candidates[0][0][0])
		}})
	}
	if cpu.X86.HasAVX2 {
		paths = append(paths, Path{"avx2", sweepHalves})
	}
	return paths
}

// sweepHalves sweeps eight lanes at a time, which is what an AVX2 vector holds.
func sweepHalves(l *lanes, busy uint16) (dead, quiet uint16) {
	for first := 0; first < width; first += 8 {
		if uint8(busy>>first) != 0 {
			halfDead, halfQuiet := sweepAVX2(&l.candidates[0][0][first])
			dead |= halfDead << first
			quiet |= halfQuiet << first
		}
	}
	return dead, quiet
}
