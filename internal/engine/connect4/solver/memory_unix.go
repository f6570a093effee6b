//go:build unix

package solver

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// allocate returns zeroed words that take no memory until they are touched. They lie outside Go's
// heap, where they would let as much garbage again pile up before each collection.
func allocate(count int) (words []uint64, release func()) {
	mapped, err := unix.Mmap(-1, 0, 8*count+hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return make([]uint64, count), func() {}
	}
	aligned := mapped[-uintptr(unsafe.Pointer(&mapped[0]))%hugePage:][:8*count]
	preferHugePages(aligned)
	return unsafe.Slice((*uint64)(unsafe.Pointer(&aligned[0])), count), func() { _ = unix.Munmap(mapped) }
}
