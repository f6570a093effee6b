package fault_test

import (
	"cmp"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system/systemtest"
	"github.com/parlor/parlor/tests/fault"
)

var (
	faults   = flag.Int("faults", 0, "how many faults each test causes (default a brief round)")
	timeSpan = flag.Duration("for", 24*time.Hour, "cause no more faults after this long")
	seed     = flag.Uint64("seed", 1, "decides the order of the faults, and whom they strike")
)

func init() {
	flag.DurationVar(&fault.Pause, "pause", fault.Pause, "how long a player waits between calls")
}

func TestFaultsOnSQLite(t *testing.T) {
	s := newScene(t)
	s.begin(store.Location{Dir: cmp.Or(s.diskFolder(), t.TempDir())}, 1)
	kinds := s.commonKinds()
	assert.Zero(t, s.playThrough(kinds, len(kinds)).Lost)
}

func TestFaultsWithASynchronousStandby(t *testing.T) {
	s := newScene(t)
	s.beginOnPostgres(storetest.Synchronous)
	kinds := append([]kind{{"failover", s.failOver}}, s.postgresKinds()...)
	assert.Zero(t, s.playThrough(kinds, len(kinds)).Lost)
}

func TestFaultsWithAnAsynchronousStandby(t *testing.T) {
	s := newScene(t)
	s.beginOnPostgres()
	kinds := append([]kind{{"failover", s.failOverBehind}}, s.postgresKinds()...)
	assert.Positive(t, s.playThrough(kinds, 1).Lost, "the standby was to miss some moves")
}

func newScene(t *testing.T) *scene {
	if testing.Short() {
		t.Skip("starts a dozen processes")
	}
	t.Parallel()
	return &scene{t: t, random: rand.New(rand.NewPCG(*seed, 2)), disk: storetest.NewDisk(t)}
}

func (s *scene) diskFolder() string {
	if s.disk == nil {
		return ""
	}
	return s.disk.Dir
}

func (s *scene) beginOnPostgres(settings ...string) {
	// A standby that was cut off finds the log that it missed, and soon.
	settings = append(settings, "wal_keep_size=128MB", "wal_retrieve_retry_interval=100ms", "max_wal_size=128MB", "shared_buffers=32MB")
	s.databases = storetest.NewPair(s.t, storetest.OwnServerIn(s.t, s.diskFolder(), settings...))
	s.begin(store.Location{Dir: s.t.TempDir(), URL: s.databases.URL + "&pool_max_conns=3"}, 2)
}

// begin starts the cluster, and players who call it by gRPC and by REST.
func (s *scene) begin(location store.Location, replicas int) {
	s.cluster = startCluster(s.t, location, replicas)
	var err error
	s.workload, err = fault.Start(s.t.Context(), s.cluster, s.cluster, systemtest.REST(s.gatewayURL()))
	require.NoError(s.t, err)
}

// playThrough causes the faults in rounds, each kind once in a round, and brief many unless -faults says
// otherwise. The first kind opens each round, so that even the briefest run has it.
func (s *scene) playThrough(kinds []kind, brief int) fault.Report {
	caused, met := map[string]int{}, map[string]int{}
	s.awaitPlay()
	n, began := 0, time.Now()
	for ; n < cmp.Or(*faults, brief) && time.Since(began) < *timeSpan && !s.t.Failed(); n++ {
		if n%len(kinds) == 0 {
			rest := kinds[1:]
			s.random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		}
		next, retries := kinds[n%len(kinds)], s.workload.Retries()
		next.cause()
		// Play picks up again before the next fault, so that it has moves in flight to meet.
		s.awaitPlay()
		caused[next.name]++
		if s.workload.Retries() > retries {
			met[next.name]++
		}
		if n%20 == 19 {
			s.t.Logf("%d faults so far", n+1)
		}
	}
	report := s.workload.Finish()
	s.t.Logf("%d faults: %v", n, report)
	for _, name := range slices.Sorted(maps.Keys(caused)) {
		s.t.Logf("%s: %d, of which %d made a player repeat a call", name, caused[name], met[name])
	}
	assert.Empty(s.t, report.Violations)
	assert.Positive(s.t, report.Retries)
	return report
}
