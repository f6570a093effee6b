package batch

import (
	"fmt"
	"io"
	"iter"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/textfile"
)

// input is FILE or standard input, with what Run needs to know about its reading.
type input struct {
	source io.Reader
	close  func()
	// size is that of a regular file, and 0 for a pipe or a terminal.
	size     int64
	consumed atomic.Int64
	// beforeWait is called before each read that may have to wait for another program.
	beforeWait func()
}

func open(cmd *cobra.Command, args []string) (*input, error) {
	in := &input{source: cmd.InOrStdin(), close: func() {}}
	if len(args) > 0 && args[0] != "-" {
		file, err := os.Open(args[0])
		if err != nil {
			return nil, err
		}
		in.source, in.close = file, func() { _ = file.Close() }
	} else if cli.IsTerminal(in.source) {
		cmd.PrintErrln("Reading standard input; end it with Ctrl-D, or name a FILE.")
	}

	if file, ok := in.source.(*os.File); ok {
		info, err := file.Stat()
		switch {
		case err != nil: // the size only serves the progress line
		case info.IsDir():
			in.close()
			return nil, fmt.Errorf("%s is a folder, not a file", file.Name())
		case info.Mode().IsRegular():
			in.size = info.Size()
		}
	}
	return in, nil
}

func (in *input) Read(p []byte) (int, error) {
	if in.size == 0 {
		in.beforeWait()
	}
	n, err := in.source.Read(p)
	in.consumed.Add(int64(n))
	return n, err
}

// share returns the part of the input that has been read, or 0 if its size is unknown.
func (in *input) share() float64 {
	if in.size == 0 {
		return 0
	}
	return float64(in.consumed.Load()) / float64(in.size)
}

// Lines returns a Job's Read for input with one item a line. parse gets each line without the
// space round it; blank lines, a spreadsheet's empty rows and comments are skipped.
func Lines[T any](parse func(line string) (T, error)) func(io.Reader) iter.Seq[Item[T]] {
	return func(r io.Reader) iter.Seq[Item[T]] {
		return func(yield func(Item[T]) bool) {
			for line := range textfile.Entries(r) {
				item := Item[T]{Line: line.Number, Err: line.Err}
				if item.Err == nil {
					item.Value, item.Err = parse(string(line.Text))
				}
				if !yield(item) {
					return
				}
			}
		}
	}
}
