package auth

import (
	"sync"
	"sync/atomic"
	"time"
)

// rereadAfter is how long a process may go on with what it last read from the keys folder.
const rereadAfter = time.Second

// recent holds a value read from the keys folder, and reads it again when it is asked for a stale one.
type recent[T any] struct {
	read    func() (T, error)
	reading sync.Mutex
	last    atomic.Pointer[reading[T]]
}

type reading[T any] struct {
	value T
	time  time.Time
}

func (r *recent[T]) get() (T, error) {
	last := r.last.Load()
	if last != nil && time.Since(last.time) < rereadAfter {
		return last.value, nil
	}
	r.reading.Lock()
	defer r.reading.Unlock()
	if newer := r.last.Load(); newer != last && newer != nil {
		return newer.value, nil
	}
	began := time.Now()
	value, err := r.read()
	if err == nil {
		r.last.Store(&reading[T]{value, began})
	}
	return value, err
}

// forget makes the next get read again.
func (r *recent[T]) forget() {
	r.reading.Lock()
	defer r.reading.Unlock()
	r.last.Store(nil)
}
