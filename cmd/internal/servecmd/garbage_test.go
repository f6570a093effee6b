package servecmd

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheCollectorsPaceFollowsWhatIsLive(t *testing.T) {
	t.Setenv("GOGC", "")
	paceComesTo := func(wanted func(percent uint64) bool) {
		assert.Eventually(t, func() bool {
			runtime.GC()
			pace := []metrics.Sample{{Name: "/gc/gogc:percent"}}
			metrics.Read(pace)
			return wanted(pace[0].Value.Uint64())
		}, time.Minute, time.Millisecond)
	}
	paceGarbage()
	watchers := make([]byte, 8*garbageAllowance)
	paceComesTo(func(percent uint64) bool { return percent == leastGCPercent })
	runtime.KeepAlive(watchers)
	paceComesTo(func(percent uint64) bool { return percent > 100 })
}
