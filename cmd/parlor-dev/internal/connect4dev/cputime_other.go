//go:build !unix

package connect4dev

import "time"

var started = time.Now()

// cpuTime falls back on the clock, which is as good for one thread on an idle machine.
func cpuTime() time.Duration { return time.Since(started) }
