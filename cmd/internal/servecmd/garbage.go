package servecmd

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets garbage grow as large as what is live. A server holds little, and so would collect dozens of
// times a second; or it holds many idle watchers, and so would double them. It is given a fixed
// allowance instead, or a share of what is live if that is more.
const (
	garbageAllowance = 40 << 20
	leastGCPercent   = 25
	// mostGCPercent also bounds the smallest heap that Go collects, which is 4 MB for each 100.
	mostGCPercent = 1000
)

func gcPercent(live uint64) int {
	return int(min(max(100*garbageAllowance/max(live, 1), leastGCPercent), mostGCPercent))
}

// paceGarbage sets the collector's pace after each collection, unless GOGC has set it for good.
func paceGarbage() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/scan/globals:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercent(live[0].Value.Uint64() + live[1].Value.Uint64() + live[2].Value.Uint64()))
	runtime.AddCleanup(new(*int), func(struct{}) { paceGarbage() }, struct{}{})
}
