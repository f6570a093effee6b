package batch

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/cli"
)

// redrawEvery is also how long a run lasts before it shows any progress.
const redrawEvery = 250 * time.Millisecond

// Progress keeps one line of progress on standard error. It is silent unless that is a terminal
// and the results go elsewhere: on the same screen they are their own progress. It is for one
// goroutine.
type Progress struct {
	screen io.Writer // nil when silent
	noun   string
	done   int
	// share returns the part of the work that is done, or 0 if that is unknown.
	share          func() float64
	started, drawn time.Time
	width          int // of the line now on the screen
}

// NewProgress starts counting towards total things called noun; total is 0 if it is unknown.
func NewProgress(cmd *cobra.Command, noun string, total int) *Progress {
	now := time.Now()
	p := &Progress{noun: noun, started: now, drawn: now}
	p.share = func() float64 {
		if total == 0 {
			return 0
		}
		return float64(p.done) / float64(total)
	}
	if cli.IsTerminal(cmd.ErrOrStderr()) && !cli.IsTerminal(cmd.OutOrStdout()) {
		p.screen = cmd.ErrOrStderr()
	}
	return p
}

// Add counts n more things as done.
func (p *Progress) Add(n int) {
	p.done += n
	if p.screen == nil || time.Since(p.drawn) < redrawEvery {
		return
	}
	p.drawn = time.Now()
	line := fmt.Sprintf("%d %s, %.0f a second", p.done, p.noun, float64(p.done)/p.drawn.Sub(p.started).Seconds())
	if share := p.share(); share > 0 && share < 1 {
		line += fmt.Sprintf(", %d%%", int(100*share))
	}
	fmt.Fprintf(p.screen, "\r%-*s", p.width, line)
	p.width = len(line)
}

// Clear takes the line off the screen, until the next Add.
func (p *Progress) Clear() {
	if p.width > 0 {
		fmt.Fprintf(p.screen, "\r%*s\r", p.width, "")
		p.width = 0
	}
}
