//go:build kube

package kube

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/tests/fault"
)

func TestTheChart(t *testing.T) {
	started := time.Now()
	installed := install(t)
	t.Logf("ready %v after nothing", time.Since(started).Round(time.Second))
	token := installed.kubectl("exec", "deploy/parlor-players", "--container=players", "--", "parlor", "token", "site")

	for _, step := range []struct {
		name string
		run  func(release)
	}{
		{"plays every game", func(r release) { r.playEachGame(token) }},
		{"scales the AI on CPU", release.scaleAI},
		{"scales the AI on demand", release.scaleAIOnDemand},
		{"upgrades with no failed call", release.upgradeUnderPlay},
		{"survives deleted pods", release.deletePodsUnderPlay},
		{"keeps its keys", func(r release) { r.playEachGame(token) }},
	} {
		t.Run(step.name, func(t *testing.T) { step.run(release{t, installed.namespace}) })
	}
}

func (r release) playEachGame(token string) {
	assert.JSONEq(r, fmt.Sprintf(`{"mastermind": %[1]q, "memory": %[1]q, "connect4": %[1]q, "sudoku": %[1]q}`, "STATE_FINISHED"),
		r.feed(token, "kubectl", "exec", "--stdin", "visitor", "--", "/visitor", "games"))
}

func (r release) awaitAIs(count string) {
	r.await(count+" replicas of the AI", func() bool {
		return r.kubectl("get", "deploy/parlor-connect4-ai", "--output=jsonpath={.spec.replicas} {.status.readyReplicas}") == count+" "+count
	})
}

// scaleAI raises the load from a tenth of what one replica can answer to twice that, and lowers it again.
func (r release) scaleAI() {
	const light, heavy = "2500ms", "125ms"
	r.awaitAIs("1")
	pace, finish := r.visit("load")
	setPace := func(gap string) {
		_, err := io.WriteString(pace, gap+"\n")
		require.NoError(r, err)
	}
	setPace(light)
	time.Sleep(10 * time.Second)
	setPace(heavy)
	raised := time.Now()
	r.awaitAIs("3")
	r.Logf("three replicas were ready %v after the load rose", time.Since(raised).Round(time.Second))
	time.Sleep(time.Duration(*drain+10) * time.Second) // callers learn of a new pod as slowly as of an old one's end
	held := time.Since(raised)
	setPace(light)
	r.awaitAIs("1")
	r.settle()
	r.Logf("one replica was left %v after it fell", (time.Since(raised) - held).Round(time.Second))

	var report struct {
		Answered, Overloaded int
		OverloadedFor        time.Duration
		Failures             []string
	}
	setPace(light) // kubectl cannot close an input whose last write is over a minute old
	finish(&report)
	r.Logf("%d answered, %d overloaded; relief came %v after the first refusal", report.Answered, report.Overloaded, report.OverloadedFor.Round(time.Second))
	assert.Empty(r, report.Failures)
	assert.Positive(r, report.Overloaded, "the load was too light to show anything")
	assert.Less(r, report.OverloadedFor, held-10*time.Second, "the refusals ended only when the load did")
}

const adapter = `
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta2.custom.metrics.k8s.io}
spec:
  group: custom.metrics.k8s.io
  version: v1beta2
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {name: adapter, namespace: %s}
`

func (r release) scaleAIOnDemand() {
	if strings.Contains(r.kubectl("get", "apiservices", "--output=name"), "custom.metrics.k8s.io") {
		r.Skip("the cluster has a custom-metrics adapter of its own, which the test will not displace")
	}
	r.feed(fmt.Sprintf(adapter, r.namespace), "kubectl", "create", "--filename=-")
	defer r.kubectl("delete", "apiservice", "v1beta2.custom.metrics.k8s.io")
	r.upgrade("services.connect4-ai.autoscaling.signal=demand")
	r.await("the autoscaler to read the demand", func() bool {
		return strings.Contains(r.kubectl("get", "hpa/parlor-connect4-ai", "--output=jsonpath={.status.currentMetrics}"), "parlor_search_demand")
	})
	r.scaleAI()
	r.upgrade("services.connect4-ai.autoscaling.signal=cpu")
}

// underPlay does something while the fault test's players play, and returns the calls that failed.
func (r release) underPlay(disturb func()) []string {
	_, finish := r.visit("play")
	disturb()
	var report struct {
		fault.Report
		FailedCalls []string
	}
	finish(&report)
	r.Logf("%v; %d calls failed", report.Report, len(report.FailedCalls))
	assert.Empty(r, report.Violations)
	assert.Positive(r, report.Moves)
	return report.FailedCalls
}

func (r release) upgradeUnderPlay() {
	before := r.pods()
	assert.Empty(r, r.underPlay(func() { r.upgrade("defaults.podAnnotations.restarted=once") }))
	for _, pod := range r.pods() {
		assert.NotContains(r, before, pod)
	}
}

// Every second pod gets no time to drain.
func (r release) deletePodsUnderPlay() {
	random := rand.New(rand.NewPCG(1, 2))
	r.underPlay(func() {
		for n := range 20 {
			pods := r.pods()
			args := []string{"delete", pods[random.IntN(len(pods))], "--wait=false", "--ignore-not-found"}
			if n%2 == 0 {
				args = append(args, "--grace-period=0", "--force")
			}
			r.kubectl(args...)
			time.Sleep(2 * time.Second)
		}
		r.settle()
	})
}
