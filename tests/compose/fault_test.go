//go:build compose

package compose

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/tests/fault"
)

var faults = flag.Int("faults", 6, "how many faults TestGuaranteesHoldThroughFaults causes")

func TestGuaranteesHoldThroughFaults(t *testing.T) {
	s := up(t)
	s.scale("memory=2", "connect4=2", ai+"=2")
	random := rand.New(rand.NewPCG(1, 2))
	// pick returns a replica of one of the services.
	pick := func(services ...string) (service, container string) {
		service = services[random.IntN(len(services))]
		replicas := s.replicas(service)
		return service, replicas[random.IntN(len(replicas))]
	}
	kill := func(services ...string) {
		_, container := pick(services...)
		s.docker("kill", container)
		s.docker("start", container)
	}
	cutOff := func(services ...string) {
		mend := s.cutOff(pick(services...))
		// Some cuts are over before gRPC notices, and some outlast its keepalive.
		time.Sleep(time.Duration(500+random.IntN(6000)) * time.Millisecond)
		mend()
	}
	kinds := []func(){
		func() { kill("mastermind", "memory", "sudoku", "connect4") },
		func() { s.docker("restart", s.replicas("postgres")[0]) },
		func() { cutOff("mastermind", "memory", "sudoku", "connect4") },
		func() { kill(services...) },
		func() { kill("postgres") },
		func() { cutOff("postgres", "players", ai) },
	}

	workload := must(fault.Start(t.Context(), s.rest, s.rest, s.rest))(t)
	for n := range *faults {
		// Each fault waits for play to pick up again, so that it has moves in flight to meet.
		goal := workload.Moves() + 40
		s.await("play to go on", func() bool { return workload.Moves() >= goal })
		kinds[n%len(kinds)]()
	}
	report := workload.Finish()
	t.Logf("%d faults: %v", *faults, report)
	assert.Empty(t, report.Violations)
	assert.Positive(t, report.Retries)
}
