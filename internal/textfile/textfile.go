// Package textfile reads text as editors and spreadsheets save it: in UTF-8 or UTF-16, with or
// without a byte-order mark, and with lines that end in LF, CRLF or CR.
package textfile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parlor/parlor/internal/refusal"
)

// MaxLine is the length in bytes from which Lines refuses a line.
const MaxLine = 64 << 10

// NewReader returns r's text as UTF-8, with no byte-order mark and with every line ended by LF.
// It waits for the first two bytes of r.
func NewReader(r io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(&lineEnds{source: decode(bufio.NewReader(r))}, MaxLine)
}

func decode(r *bufio.Reader) io.Reader {
	start, err := r.Peek(2) // a failing reader fails again on the next read
	order := unicode.LittleEndian
	switch {
	case errors.Is(err, io.EOF): // a terminal does not repeat its end
		return bytes.NewReader(start)
	case len(start) < 2:
		return r
	case string(start) == "\xef\xbb":
		_, _ = r.Discard(len("\ufeff"))
		return r
	case string(start) == "\xfe\xff", start[0] == 0 && start[1] != 0:
		order = unicode.BigEndian
	case string(start) == "\xff\xfe", start[0] != 0 && start[1] == 0:
	default:
		return r
	}
	return transform.NewReader(r, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}

// lineEnds turns CRLF and CR into LF.
type lineEnds struct {
	source  io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	if !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, char := range p[:n] {
		switch {
		case char == '\r':
			kept = append(kept, '\n')
		case char != '\n' || !l.afterCR:
			kept = append(kept, char)
		}
		l.afterCR = char == '\r'
	}
	return len(kept), err
}

// Line is one line of a text, or the reason why it could not be read.
type Line struct {
	// Number counts from 1.
	Number int
	// Text has no line end, and is overwritten by the next line.
	Text []byte
	Err  error
}

// Lines returns the lines of a reader made by NewReader, in constant memory. It goes on after a
// line that is too long, and ends after a failed read.
func Lines(r *bufio.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for number := 1; ; number++ {
			text, err := r.ReadSlice('\n')
			line := Line{Number: number, Text: bytes.TrimSuffix(text, []byte("\n"))}
			for errors.Is(err, bufio.ErrBufferFull) {
				line.Text = nil
				line.Err = refusal.Invalid("LINE_TOO_LONG", "the line is longer than %d KiB", MaxLine>>10)
				_, err = r.ReadSlice('\n')
			}
			if err != nil && !errors.Is(err, io.EOF) {
				line.Text, line.Err = nil, err
			}
			if err != nil && len(line.Text) == 0 && line.Err == nil {
				return
			}
			if !yield(line) || err != nil {
				return
			}
		}
	}
}

// Stream sends the lines of r until ctx ends. It reads on a goroutine of its own, because an
// interrupt does not end a read. Each line's text is its own.
func Stream(ctx context.Context, r io.Reader) <-chan Line {
	lines := make(chan Line)
	go func() {
		defer close(lines)
		for line := range Lines(NewReader(r)) {
			line.Text = bytes.Clone(line.Text)
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}
