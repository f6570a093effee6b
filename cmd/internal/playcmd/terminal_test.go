//go:build unix

package playcmd

import (
	"context"
	"io"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const up, down, right, left, del, escape, backspace = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[3~", "\x1b", "\x7f"

// terminal is the command on a real pseudo-terminal of 80 x 24, seen through an emulator.
type terminal struct {
	t       *testing.T
	command *exec.Cmd
	pty     *os.File

	mu       sync.Mutex
	emulator *vt.Emulator
}

func (h house) onTerminal(line string, environment ...string) *terminal {
	ctx, cancel := context.WithTimeout(h.t.Context(), 2*time.Minute)
	h.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, os.Args[0], h.args(line)...)
	command.Env = append([]string{asCommand + "=1", "TERM=xterm-256color"}, environment...)
	file, err := pty.StartWithSize(command, &pty.Winsize{Cols: 80, Rows: 24})
	require.NoError(h.t, err)
	h.t.Cleanup(func() { _ = file.Close() })

	term := &terminal{t: h.t, command: command, pty: file, emulator: vt.NewEmulator(80, 24)}
	go io.Copy(term, file)          //nolint:errcheck // it ends with the command
	go io.Copy(file, term.emulator) //nolint:errcheck // the emulator's answers to queries
	return term
}

func (term *terminal) Write(output []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.Write(output)
}

func (term *terminal) look() (text, styled string) {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.String(), term.emulator.Render()
}

// press sends keys, and waits until the screen shows all of the parts.
func (term *terminal) press(keys string, parts ...string) {
	term.t.Helper()
	_, err := term.pty.WriteString(keys)
	require.NoError(term.t, err)
	term.await(parts...)
}

func (term *terminal) await(parts ...string) {
	term.t.Helper()
	require.EventuallyWithT(term.t, func(c *assert.CollectT) {
		text, _ := term.look()
		for _, part := range parts {
			assert.Contains(c, oneLine(text), part)
		}
	}, time.Minute, 10*time.Millisecond)
}

// leave sends keys that must end the command well, and give the terminal back.
func (term *terminal) leave(keys string, parts ...string) {
	term.t.Helper()
	term.press(keys)
	require.NoError(term.t, term.command.Wait())
	require.Eventually(term.t, func() bool {
		term.mu.Lock()
		defer term.mu.Unlock()
		return !term.emulator.IsAltScreen()
	}, time.Minute, 10*time.Millisecond)
	term.await(parts...)
}

var colorCode = regexp.MustCompile(`\x1b\[([\d;]*;)?([349]|10)[0-8][;m]`)

func (term *terminal) colored() bool {
	_, styled := term.look()
	return colorCode.MatchString(styled)
}

func (term *terminal) painted(x, y int) bool {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.CellAt(x, y).Style.Bg != nil
}
