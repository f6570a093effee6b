package batch

import "io"

// Frame is the text round a run's results, such as a header or the brackets of a list.
type Frame struct {
	// Head and Tail are written even if there are no results.
	Head, Tail string
	// Between parts two results. No worker knows whose result will be the first, so every result
	// starts with it, and the frame drops the first one.
	Between string
}

// Open returns a writer of results to out. Closing it writes the Tail, and leaves out open.
func (f Frame) Open(out io.Writer) io.WriteCloser { return &framed{Frame: f, out: out} }

type framed struct {
	Frame
	out   io.Writer
	begun bool
}

func (f *framed) Write(results []byte) (int, error) {
	if f.begun {
		return f.out.Write(results)
	}
	if len(results) == 0 {
		return 0, nil
	}
	f.begun = true
	if _, err := f.out.Write(append([]byte(f.Head), results[len(f.Between):]...)); err != nil {
		return 0, err
	}
	return len(results), nil
}

func (f *framed) Close() error {
	rest := f.Tail
	if !f.begun {
		rest = f.Head + f.Tail
	}
	if rest == "" {
		return nil
	}
	_, err := io.WriteString(f.out, rest)
	return err
}
