package fault_test

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system/systemtest"
	"github.com/parlor/parlor/tests/fault"
)

// downtime outlasts the retries of client.Dial, so that players meet the fault.
const downtime = 200 * time.Millisecond

var faults = flag.Int("faults", 8, "how many faults each store's test causes")

func TestFaultsOnSQLite(t *testing.T) {
	c := startUnlessShort(t, func() *cluster { return startCluster(t, store.Location{Dir: t.TempDir()}, 1) })
	playThrough(t, c, c.killings())
}

func TestFaultsOnPostgres(t *testing.T) {
	var database *storetest.Server
	c := startUnlessShort(t, func() *cluster {
		database = storetest.OwnServer(t)
		return startCluster(t, store.Location{Dir: t.TempDir(), URL: database.URL("postgres")}, 2)
	})
	crash := func() {
		require.NoError(t, database.Crash())
		require.NoError(t, database.Start())
	}
	playThrough(t, c, append([]func(){crash, crash}, c.killings()...))
}

func startUnlessShort(t *testing.T, start func() *cluster) *cluster {
	if testing.Short() {
		t.Skip("starts a dozen processes")
	}
	t.Parallel()
	return start()
}

// killings has, for each process, a fault that kills it with SIGKILL and starts it again.
func (c *cluster) killings() (kinds []func()) {
	for _, p := range c.processes {
		kinds = append(kinds, func() {
			p.kill()
			time.Sleep(downtime)
			c.start(p)
		})
	}
	return kinds
}

// playThrough causes the faults in rounds, each kind once in a round, under players who call by gRPC
// and by REST. The first kind opens the first round, so that even a brief run has it.
func playThrough(t *testing.T, c *cluster, kinds []func()) {
	workload, err := fault.Start(t.Context(), c, c, systemtest.REST(c.gatewayURL()))
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for n := range *faults {
		if n%len(kinds) == 0 {
			rest := kinds[1:]
			random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		}
		// Each fault waits for play to pick up again, so that it has moves in flight to meet.
		goal := workload.Moves() + 40
		require.Eventually(t, func() bool { return workload.Moves() >= goal }, time.Minute, 10*time.Millisecond)
		kinds[n%len(kinds)]()
	}
	report := workload.Finish()
	t.Logf("%d faults: %v", *faults, report)
	assert.Empty(t, report.Violations)
	assert.Positive(t, report.Retries)
}
