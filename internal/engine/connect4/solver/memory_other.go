//go:build !unix

package solver

func allocate(count int) (words []uint64, release func()) {
	return make([]uint64, count), func() {}
}
