package textfile

import (
	"bufio"
	"errors"
)

// Feed hands a text to a decoder of JSON or XML, whose lines may be of any length. It hands over no
// more than a line at a time, so it knows which line the decoder has reached.
type Feed struct {
	// Text is made by NewReader.
	Text *bufio.Reader
	// Skip, if it is set, tells the lines to leave out, such as comments.
	Skip func(line string) bool
	// Line is the one that the decoder is in, from 1.
	Line int

	allowed int
	// rest is what remains of the piece in hand, and err what came with it.
	rest []byte
	err  error
}

// ErrFeedLimit is what a decoder gets when it asks for more than was allowed.
var ErrFeedLimit = errors.New("the decoder has read all that it was allowed")

// Allow lets the decoder read about so many bytes more. A decoder keeps a whole token in memory, so
// a call before each token bounds that.
func (f *Feed) Allow(bytes int) { f.allowed = bytes }

func (f *Feed) Read(p []byte) (int, error) {
	for len(f.rest) == 0 {
		midLine := errors.Is(f.err, bufio.ErrBufferFull)
		switch {
		case f.err != nil && !midLine:
			return 0, f.err
		case f.allowed < 0:
			return 0, ErrFeedLimit
		}
		f.rest, f.err = f.Text.ReadSlice('\n')
		if !midLine && len(f.rest) > 0 {
			f.Line++
			if f.Skip != nil && f.Skip(string(f.rest)) {
				f.rest = nil
			}
		}
	}
	n := copy(p, f.rest)
	f.rest, f.allowed = f.rest[n:], f.allowed-n
	return n, nil
}
