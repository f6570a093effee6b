package forms

import (
	"bufio"
	"bytes"
	"errors"
)

// isComment reports whether a line is a comment, or the fence of a Markdown code block.
func isComment(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	// Three backquotes with more after them quote a puzzle on the same line.
	fence := bytes.HasPrefix(line, []byte("```")) && len(bytes.TrimSpace(line)) <= len("```opensudoku") && !bytes.ContainsAny(line, ".0123456789")
	return fence || bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("//"))
}

// peekOpening returns the first characters that are neither white space nor in a comment. It waits
// for no more of them than it takes to know the form.
func peekOpening(text *bufio.Reader) (opening []byte) {
	for at := 0; len(opening) < len("[nu"); at++ {
		ahead, err := text.Peek(at + 1)
		if err != nil {
			break
		}
		if len(opening) == 0 && bytes.ContainsAny(ahead[at:], "#/`") {
			if line := peekLine(text, at); isComment(line) {
				at += len(line) - 1
				continue
			}
			return nil
		}
		opening = append(opening, bytes.TrimSpace(ahead[at:])...)
		if len(opening) > 0 && opening[0] != '[' {
			break
		}
	}
	return opening
}

// peekLine returns the text from an offset to the end of its line, or as much as the buffer holds.
func peekLine(text *bufio.Reader, from int) []byte {
	for n := from + 1; ; n++ {
		if ahead, err := text.Peek(n); err != nil || ahead[n-1] == '\n' {
			return ahead[from:]
		}
	}
}

// opensJSON tells JSON from a title in brackets, such as [Puzzle] or a forum's [code].
func opensJSON(opening []byte) bool {
	inside, bracket := bytes.CutPrefix(opening, []byte("["))
	if !bracket {
		return bytes.HasPrefix(opening, []byte("{"))
	}
	return len(inside) == 0 || string(inside) == "nu" || bytes.ContainsAny(inside[:1], `[]{"-0123456789`)
}

// uncommented empties the comment lines of a text. No line of JSON starts as they do.
type uncommented struct {
	text *bufio.Reader
	// rest is what remains of the piece in hand, and err what came with it.
	rest              []byte
	err               error
	midLine, skipping bool
}

func (u *uncommented) Read(p []byte) (int, error) {
	for len(u.rest) == 0 {
		if u.err != nil && !errors.Is(u.err, bufio.ErrBufferFull) {
			return 0, u.err
		}
		u.rest, u.err = u.text.ReadSlice('\n')
		if !u.midLine {
			u.skipping = isComment(u.rest)
		}
		u.midLine = u.err != nil
		if u.skipping {
			u.rest = u.rest[len(bytes.TrimSuffix(u.rest, []byte("\n"))):]
		}
	}
	n := copy(p, u.rest)
	u.rest = u.rest[n:]
	return n, nil
}
