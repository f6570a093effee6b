//go:build kube

package kube

import (
	"crypto/rand"
	"encoding/json"
	"flag"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	chart    = "../../deploy/helm/parlor"
	patience = 10 * time.Minute
)

var drain = flag.Int("drain", 35, "the chart's drainSeconds; a cluster whose DNS answers last a short time needs less")

// A release is the chart installed in a namespace of its own, as one test sees it.
type release struct {
	*testing.T
	namespace string
}

// command runs kubectl or helm in the namespace.
func (r release) command(program string, args ...string) *exec.Cmd {
	return exec.Command(program, append([]string{"--namespace", r.namespace}, args...)...)
}

func (r release) feed(input, program string, args ...string) string {
	r.Helper()
	cmd := r.command(program, args...)
	var complaints strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
	out, err := cmd.Output()
	require.NoError(r, err, "%v\n%s%s", cmd, out, complaints.String())
	return strings.TrimSpace(string(out))
}

func (r release) kubectl(args ...string) string {
	r.Helper()
	return r.feed("", "kubectl", args...)
}

// newNamespace returns a release that is not installed yet. Its namespace admits only pods of the restricted standard.
func newNamespace(t *testing.T) release {
	r := release{t, "parlor-test-" + strings.ToLower(rand.Text()[:6])}
	r.kubectl("create", "namespace", r.namespace)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(r.kubectl("get", "pods,hpa"))
			t.Log(r.kubectl("events", "--types=Warning"))
			logs, _ := r.command("kubectl", "logs", "--selector=app.kubernetes.io/name=parlor", "--prefix", "--tail=8", "--ignore-errors").CombinedOutput()
			t.Log(string(logs))
		}
		r.kubectl("delete", "namespace", r.namespace, "--timeout", patience.String())
	})
	r.kubectl("label", "namespace", r.namespace, "pod-security.kubernetes.io/enforce=restricted")
	return r
}

// testFlags returns the flags with which helm fits the chart to the test's cluster.
func (r release) testFlags() []string {
	values, err := filepath.Abs("values.yaml")
	require.NoError(r, err)
	flags := []string{"--timeout=" + patience.String(), "--values=" + values, "--set=drainSeconds=" + strconv.Itoa(*drain)}
	if r.kubectl("get", "storageclasses,persistentvolumes", "--output=name") == "" {
		r.Log("the cluster has no volumes to give, so the trial database runs without one")
		flags = append(flags, "--set=database.trial.size=")
	}
	return flags
}

func install(t *testing.T) release {
	r := newNamespace(t)
	r.kubectl("apply", "--filename", "visitor.yaml")
	r.feed("", "helm", append([]string{"install", "parlor", chart, "--wait"}, r.testFlags()...)...)
	r.settle()
	return r
}

// upgrade changes a value, and waits until the pods that this replaces have gone.
func (r release) upgrade(value string) {
	r.Helper()
	r.feed("", "helm", "upgrade", "parlor", chart, "--reuse-values", "--wait", "--timeout", patience.String(), "--set", value)
	r.settle()
}

func (r release) settle() {
	r.Helper()
	r.await("every pod to be ready, and none to be stopping", func() bool {
		return r.kubectl("get", "pods", "--output=jsonpath={.items[*].metadata.deletionTimestamp}") == "" &&
			!strings.Contains(r.kubectl("get", "pods", `--output=jsonpath={.items[*].status.conditions[?(@.type=="Ready")].status}`), "False")
	})
}

func (r release) await(what string, done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(2 * time.Second) {
		require.True(r, time.Now().Before(deadline), "waited in vain for %s", what)
	}
}

// pods returns Parlor's own pods, which are all but the database and the visitor.
func (r release) pods() []string {
	return strings.Fields(r.kubectl("get", "pods", "--output=name", "--selector=app.kubernetes.io/name=parlor,app.kubernetes.io/component!=postgres"))
}

// visit starts a part of ./visitor, and waits until that has begun. finish ends it, and reads its report.
func (r release) visit(part string) (input io.Writer, finish func(report any)) {
	cmd := r.command("kubectl", "exec", "--stdin", "visitor", "--", "/visitor", part)
	cmd.Stderr = r.Output()
	stdin, err := cmd.StdinPipe()
	require.NoError(r, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(r, err)
	require.NoError(r, cmd.Start())
	r.Cleanup(func() { _ = cmd.Process.Kill() })
	printed := json.NewDecoder(stdout)
	require.NoError(r, printed.Decode(new(string)))
	return stdin, func(report any) {
		require.NoError(r, stdin.Close())
		require.NoError(r, printed.Decode(report))
		assert.NoError(r, cmd.Wait())
	}
}
