// Package timing sums up the times that a benchmark has measured.
package timing

import (
	"fmt"
	"slices"
	"time"
)

// Samples are the times that runs or calls took.
type Samples []time.Duration

// Since adds the time from start until now.
func (s *Samples) Since(start time.Time) { *s = append(*s, time.Since(start)) }

// At returns a percentile, by nearest rank, of at least one sample.
func (s Samples) At(percent int) time.Duration {
	return slices.Sorted(slices.Values(s))[(len(s)*percent+99)/100-1]
}

func (s Samples) String() string {
	if len(s) == 0 {
		return "no calls"
	}
	at := func(percent int) time.Duration { return s.At(percent).Round(time.Microsecond) }
	return fmt.Sprintf("p50 %v, p95 %v, p99 %v, max %v", at(50), at(95), at(99), at(100))
}
