package solver

import "golang.org/x/sys/unix"

// preferHugePages spares most lookups a walk of the page tables. A kernel that declines is only slower.
func preferHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
