// Package batch runs a command over a stream of items: it reads FILE or standard input, works on
// several threads in constant memory, prints results in input order, and reports each bad item on
// standard error with its line number while the rest go on.
package batch

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/cli"
)

// ErrInterrupted ends a run whose context was cancelled. What it has printed is whole and in order.
var ErrInterrupted = errors.New("interrupted")

// Item is one piece of input, or the reason why it could not be read.
type Item[T any] struct {
	// Line is where the item starts, from 1.
	Line  int
	Value T
	Err   error
}

// Worker does a run of consecutive items. It writes their results to out in order, and calls fail
// with the index of each one that it cannot do.
type Worker[T any] func(ctx context.Context, items []T, out *bytes.Buffer, fail func(index int, err error))

// Note is a remark on an item that was done. It is reported like a failure, but is none.
type Note string

func (n Note) Error() string { return string(n) }

func isNote(err error) bool {
	_, is := errors.AsType[Note](err)
	return is
}

// Each returns a Worker that does one item at a time. The output of a failed item is dropped.
func Each[T any](do func(ctx context.Context, item T, out *bytes.Buffer) error) Worker[T] {
	return func(ctx context.Context, items []T, out *bytes.Buffer, fail func(int, error)) {
		for i := 0; i < len(items) && ctx.Err() == nil; i++ {
			before := out.Len()
			if err := do(ctx, items[i], out); err != nil {
				if !isNote(err) {
					out.Truncate(before)
				}
				fail(i, err)
			}
		}
	}
}

// Job describes a batch command.
type Job[T any] struct {
	// Noun is what the progress line counts, such as "puzzles".
	Noun string
	// Read splits the input into items. Lines does so for one item a line.
	Read func(io.Reader) iter.Seq[Item[T]]
	// NewWorker is called once on each thread that gets work.
	NewWorker func() Worker[T]
	// Threads is the number of workers; 0 means one a core.
	Threads int
	// Chunk is the most items that a worker gets at once; 0 means 1. A worker gets fewer rather
	// than wait for more input, so a command answers a pipe line by line.
	Chunk int
	// Frame stands round the results, also those of an interrupted run.
	Frame Frame
}

// chunk is a run of items on its way from the reader through a worker to the printer.
type chunk[T any] struct {
	values   []T
	lines    []int
	failures []failure
	out      bytes.Buffer
	done     chan struct{}
}

// take empties c, and moves the items of other into it.
func (c *chunk[T]) take(other *chunk[T]) {
	c.out.Reset()
	c.values, other.values = append(c.values[:0], other.values...), other.values[:0]
	c.lines, other.lines = append(c.lines[:0], other.lines...), other.lines[:0]
	c.failures, other.failures = append(c.failures[:0], other.failures...), other.failures[:0]
}

type failure struct {
	line int
	err  error
}

// Run does the job on the file that args names, or on standard input if args is empty or "-". It
// returns cli.ErrReported if any item was bad.
func Run[T any](cmd *cobra.Command, args []string, job Job[T]) error {
	in, err := open(cmd, args)
	if err != nil {
		return err
	}
	defer in.close()

	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()

	threads := cmp.Or(job.Threads, runtime.GOMAXPROCS(0))
	job.Chunk = max(job.Chunk, 1)
	// The window lets the other threads go on while one is held up by a slow item.
	window := max(4*threads, 1024/job.Chunk)
	p := pipeline[T]{
		job:     job,
		work:    make(chan *chunk[T], window),
		ordered: make(chan *chunk[T], window),
		spare:   make(chan *chunk[T], window),
	}
	go p.read(ctx, in)
	for range threads {
		go p.serve(ctx)
	}

	progress := NewProgress(cmd, job.Noun, 0)
	progress.share = in.share
	defer progress.Clear()
	return p.print(ctx, cmd, progress)
}

type pipeline[T any] struct {
	job     Job[T]
	work    chan *chunk[T] // to the workers
	ordered chan *chunk[T] // the same chunks, to the printer
	spare   chan *chunk[T] // printed chunks, back to the reader
}

func (p *pipeline[T]) read(ctx context.Context, in *input) {
	defer close(p.work)
	defer close(p.ordered)

	// Items gather here and move in one copy. A spare chunk is in another core's cache, and to fill
	// it item by item would take longer than an easy Sudoku does.
	var filling chunk[T]
	send := func() {
		if len(filling.values)+len(filling.failures) == 0 {
			return
		}
		c := p.spareChunk()
		c.take(&filling)
		for _, queue := range [...]chan *chunk[T]{p.ordered, p.work} {
			select {
			case queue <- c:
			case <-ctx.Done():
			}
		}
	}
	in.beforeWait = send
	defer send()

	for item := range p.job.Read(in) {
		if item.Err != nil {
			filling.failures = append(filling.failures, failure{item.Line, item.Err})
		} else {
			filling.values = append(filling.values, item.Value)
			filling.lines = append(filling.lines, item.Line)
		}
		if len(filling.values)+len(filling.failures) >= p.job.Chunk {
			send()
			if ctx.Err() != nil {
				return
			}
		}
	}
}

func (p *pipeline[T]) spareChunk() *chunk[T] {
	select {
	case c := <-p.spare:
		return c
	default:
		return &chunk[T]{done: make(chan struct{}, 1)}
	}
}

func (p *pipeline[T]) serve(ctx context.Context) {
	var worker Worker[T]
	for c := range p.work {
		if ctx.Err() != nil {
			return
		}
		if worker == nil {
			worker = p.job.NewWorker()
		}
		worker(ctx, c.values, &c.out, func(index int, err error) {
			c.failures = append(c.failures, failure{c.lines[index], err})
		})
		slices.SortStableFunc(c.failures, func(a, b failure) int { return a.line - b.line })
		c.done <- struct{}{}
	}
}

func (p *pipeline[T]) print(ctx context.Context, cmd *cobra.Command, progress *Progress) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	results := p.job.Frame.Open(out)
	var outcome error
	for {
		c, more := await(ctx, p.ordered, out)
		if more {
			await(ctx, c.done, out)
		}
		if ctx.Err() != nil {
			return cmp.Or(results.Close(), out.Flush(), ErrInterrupted)
		}
		if !more {
			return cmp.Or(results.Close(), out.Flush(), outcome)
		}

		if _, err := results.Write(c.out.Bytes()); err != nil {
			return err
		}
		for _, f := range c.failures {
			progress.Clear()
			fmt.Fprintf(cmd.ErrOrStderr(), "line %d: %v\n", f.line, f.err)
			if !isNote(f.err) {
				outcome = cli.ErrReported
			}
		}
		progress.Add(len(c.values))
		select {
		case p.spare <- c:
		default:
		}
	}
}

// await receives from a channel, and flushes out first if that means waiting.
func await[T any](ctx context.Context, from <-chan T, out *bufio.Writer) (value T, ok bool) {
	select {
	case value, ok = <-from:
		return value, ok
	default:
	}
	_ = out.Flush() // the writer keeps its error for the next write
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok
}
