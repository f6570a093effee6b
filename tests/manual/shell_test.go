package manual

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A witness notes a failure in place of the test.
type witness struct {
	testing.TB
	failed bool
}

func (w *witness) Errorf(string, ...any) { w.failed = true }
func (w *witness) FailNow()              { runtime.Goexit() }

func TestAnExampleFailsOnlyIfItBreaksItsWord(t *testing.T) {
	shell := NewShell(t).Replacing("HOST", "here")
	for example, broken := range map[string]bool{
		"echo HOST and there\n# → here … there\n":        false,
		"$ read -r name; echo hello $name\n> you\nhello": false,
		"echo one\n# → two\n":                            true,
		"echo one\n# → one\necho two\n# → one\n":         true,
		"false | cat\necho one\n# → one\n":               true,
		"$ echo one\ntwo\n":                              true,
		"$ echo one >&2\none\n":                          true,
		"$ echo one; false\none\n":                       true,
	} {
		w, done := &witness{TB: t}, make(chan struct{})
		shell.T = w
		go func() {
			defer close(done)
			shell.Run(example)
		}()
		<-done
		assert.Equal(t, broken, w.failed, example)
	}
}

func TestStopEndsWhatAScriptStarted(t *testing.T) {
	process := NewShell(t).Start(`bash -c 'trap "echo stopped; exit" TERM; echo started; while :; do sleep 0.1; done' | (trap '' TERM; cat)`)
	process.Await("started")
	process.Stop()
	assert.Contains(t, process.Printed(), "stopped")
}
