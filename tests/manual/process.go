package manual

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/testlog"
)

// patience is long because an example may compile a program on a busy machine.
const patience = 10 * time.Minute

// supervisor runs the script in $1 as a process group, and passes SIGTERM on to all of it, as a terminal does
// with Ctrl+C. Without that, a server that `go run` started would outlive its test.
const supervisor = `trap 'kill -TERM -- -$!' TERM; set -m; bash -euo pipefail -c "$1" <&0 & set +m; wait $!`

// A Process is an example that is running.
type Process struct {
	t              testing.TB
	script         string
	cmd            *exec.Cmd
	input          io.WriteCloser
	stdout, stderr testlog.Buffer
	// err is set once exited is closed.
	exited chan struct{}
	err    error
}

// Start begins a script, which runs until it ends, is stopped, or the test is over.
func (s Shell) Start(script string) *Process {
	s.T.Helper()
	p := &Process{t: s.T, script: s.Adapt(script), exited: make(chan struct{})}
	p.cmd = exec.Command("bash", "-c", supervisor, "bash", p.script)
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = s.Dir, &p.stdout, &p.stderr
	p.cmd.Env = append(os.Environ(), s.Env...)
	var err error
	p.input, err = p.cmd.StdinPipe()
	require.NoError(s.T, err)
	require.NoError(s.T, p.cmd.Start())
	go func() {
		p.err = p.cmd.Wait()
		close(p.exited)
	}()
	s.T.Cleanup(p.Stop)
	return p
}

// Type enters a line.
func (p *Process) Type(line string) {
	p.t.Helper()
	_, err := fmt.Fprintln(p.input, line)
	require.NoError(p.t, err, "%s\n%s", p.script, p.Printed())
}

// Printed returns the output so far, and then the log.
func (p *Process) Printed() string { return p.stdout.String() + p.stderr.String() }

// Await waits until the process has printed what is promised, and returns all that it has printed.
func (p *Process) Await(promised string) string {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !keeps(promised, p.Printed()) && time.Now().Before(deadline); {
		select {
		case <-p.exited:
			deadline = time.Now()
		case <-time.After(20 * time.Millisecond):
		}
	}
	RequirePrinted(p.t, promised, p.Printed())
	return p.Printed()
}

// Finish ends the input, requires the process to succeed, and returns its output without the log.
func (p *Process) Finish() string {
	p.t.Helper()
	_ = p.input.Close() // it is closed already if the process has ended
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.Stop()
	}
	require.NoError(p.t, p.err, "%s\n%s", p.script, p.Printed())
	return p.stdout.String()
}

// Stop ends the process and all that it started.
func (p *Process) Stop() {
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // it may have ended
	<-p.exited
}
