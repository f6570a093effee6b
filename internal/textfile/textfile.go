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
// NULs count as nothing, so the ASCII characters of UTF-16 also read without a mark.
func NewReader(r io.Reader) *bufio.Reader {
	decoder := &promptDecoder{Transformer: unicode.BOMOverride(transform.Nop)}
	text := transform.NewReader(bufio.NewReaderSize(r, MaxLine), decoder)
	return bufio.NewReaderSize(&plainLines{source: text}, MaxLine)
}

// promptDecoder keeps a first entry such as "4\n" from waiting for the next one, since BOMOverride
// holds back a text until it has the three bytes of a mark.
type promptDecoder struct {
	transform.Transformer
	begun bool
}

func (d *promptDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	shortLine := !d.begun && len(src) < 3 && bytes.ContainsAny(src, "\r\n")
	written, read, err = d.Transformer.Transform(dst, src, atEOF || shortLine)
	d.begun = d.begun || read > 0
	return written, read, err
}

// plainLines drops NULs, and turns CRLF and CR into LF.
type plainLines struct {
	source  io.Reader
	afterCR bool
}

func (l *plainLines) Read(p []byte) (n int, err error) {
	// A stretch of NULs leaves nothing, and bufio gives up on a reader that keeps returning nothing.
	for n == 0 && err == nil {
		n, err = l.source.Read(p)
		n = len(l.clean(p[:n]))
	}
	return n, err
}

// clean changes a text in place.
func (l *plainLines) clean(text []byte) []byte {
	if !l.afterCR && bytes.IndexByte(text, '\r') < 0 && bytes.IndexByte(text, 0) < 0 {
		return text
	}
	kept := text[:0]
	for _, char := range text {
		switch {
		case char == 0:
			continue
		case char == '\r':
			kept = append(kept, '\n')
		case char != '\n' || !l.afterCR:
			kept = append(kept, char)
		}
		l.afterCR = char == '\r'
	}
	return kept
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
			if err == nil {
				if !yield(Line{Number: number, Text: text[:len(text)-1]}) {
					return
				}
				continue
			}
			line := Line{Number: number, Text: text}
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
