package timing

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestPercentilesAreByNearestRank(t *testing.T) {
	var times Samples
	for i := range 200 {
		times = append(times, time.Duration(200-i)*time.Millisecond)
	}
	assert.Equal(t, "p50 100ms, p95 190ms, p99 198ms, max 200ms", times.String())
}
