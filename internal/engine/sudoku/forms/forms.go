// Package forms reads Sudoku puzzles in the forms that people bring, and tells the forms apart by
// itself. docs/sudoku-commands.md lists them.
//
// It never guesses: what could be read in two ways is refused with the cause, and reading goes on
// with the next puzzle wherever the form allows. It does not judge the givens, so a grid that it
// returns may have conflicts.
package forms

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/textfile"
)

// Puzzle is a grid that was read, or the reason why one could not be.
type Puzzle struct {
	// Line is where the grid starts, or where the fault is, from 1.
	Line int
	Grid sudoku.Grid
	// Err is a refusal unless the reader itself failed. It does not repeat Line.
	Err error
}

// Read returns the puzzles of a text in order, in constant memory.
func Read(r io.Reader) iter.Seq[Puzzle] {
	return func(yield func(Puzzle) bool) {
		text, out := textfile.NewReader(r), &sink{yield: yield}
		switch opening := peekOpening(text); {
		case bytes.HasPrefix(opening, []byte("<")):
			readXML(text, out)
		case opensJSON(opening):
			readJSON(&uncommented{text: text}, out)
		default:
			readText(text, out)
		}
	}
}

// sink passes puzzles on until the caller has had enough.
type sink struct {
	yield func(Puzzle) bool
	// full says that the caller wants no more.
	full bool
}

func (s *sink) put(p Puzzle) {
	s.full = s.full || !s.yield(p)
}

func (s *sink) refuse(line int, err error) { s.put(Puzzle{Line: line, Err: err}) }

func malformed(format string, args ...any) error {
	return refusal.Invalid("MALFORMED_PUZZLE", format, args...)
}

func ambiguous(format string, args ...any) error {
	return refusal.Invalid("AMBIGUOUS_PUZZLE", format, args...)
}

// quote shows a piece of the input in a message, safely and briefly.
func quote(text []byte) string {
	const most = 30
	if chars := bytes.Runes(text); len(chars) > most {
		return fmt.Sprintf("%q", string(chars[:most])+"…")
	}
	return fmt.Sprintf("%q", text)
}

// plural writes a count with its noun.
func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// The JSON and XML decoders keep a whole token and every open element in memory, so both are bounded.
const (
	maxToken = 1 << 20
	maxDepth = 32
)

var (
	errLongToken = malformed("a single value is longer than 1 MiB")
	errTooDeep   = malformed("values are nested more than %d deep", maxDepth)
)

// tokenSource feeds a decoder, whose user resets sinceToken after each token.
type tokenSource struct {
	text       io.Reader
	sinceToken int
	lineEnds   int
	// failure is the error that ended the reading, unless that was the end of the text.
	failure error
}

func (s *tokenSource) Read(p []byte) (int, error) {
	if s.sinceToken > maxToken {
		s.failure = errLongToken
		return 0, s.failure
	}
	n, err := s.text.Read(p[:min(len(p), 4096)])
	s.sinceToken += n
	s.lineEnds += bytes.Count(p[:n], []byte("\n"))
	if err != nil && !errors.Is(err, io.EOF) {
		s.failure = err
	}
	return n, err
}
