// Package forms reads Sudoku puzzles in the forms that people bring, and tells the forms apart by
// itself. docs/sudoku-commands.md lists them. A reader each for text, JSON and XML finds whatever
// has a grid's shape, and a sink then tells puzzles from their solutions and saved games.
//
// It never guesses: what could be read in two ways is refused with the cause, and reading goes on
// with the next puzzle wherever the form allows. It does not judge the givens, so a grid that it
// returns may have conflicts.
package forms

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/parlor/parlor/internal/engine/sudoku"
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
		chooseReader(text)(text, out)
		out.release()
	}
}

var opensObject = regexp.MustCompile(`^[\[\s]*\{\s*["}]`)

// chooseReader looks ahead at as few lines as it takes to know the form, and consumes none.
func chooseReader(text *bufio.Reader) func(*bufio.Reader, *sink) {
	var start []byte
	for from, to, depth := 0, 1, 0; ; to++ {
		ahead, err := text.Peek(to)
		if err == nil && ahead[to-1] != '\n' {
			continue
		}
		if line := bytes.TrimSpace(ahead[from:]); len(line) > 0 && !isComment(string(line)) {
			start = append(append(start, line...), ' ')
			depth += bytes.Count(line, []byte("[")) - bytes.Count(line, []byte("]"))
		}
		switch from = to; {
		case bytes.HasPrefix(start, []byte("<")):
			return readXML
		case opensObject.Match(start[:min(len(start), 100)]):
			return readJSON
		case err == nil && (len(start) == 0 || string(start) == "{ " || start[0] == '[' && depth > 0):
		case bytes.HasPrefix(start, []byte("[")) && isJSONList(bytes.TrimSpace(start)):
			return readJSON
		default:
			return readText
		}
	}
}

// isJSONList tells the start of JSON from the other things in brackets, which read as text: a
// title, a list from Python or NumPy, and a single row of a grid.
func isJSONList(start []byte) bool {
	var list json.RawMessage
	err := json.NewDecoder(bytes.NewReader(start)).Decode(&list)
	return errors.Is(err, io.ErrUnexpectedEOF) || len(list) >= sudoku.Cells || bytes.Count(list, []byte("[")) > 1
}

// The JSON and XML decoders keep a whole token and every open element in memory, and we keep a
// list's items until it ends. All are bounded.
const maxToken, maxDepth, maxItems = 1 << 20, 32, 1000

// explainDecoding puts the error that stopped a decoder of JSON or XML into a refusal, unless the reader failed.
func explainDecoding(form string, err error) error {
	switch {
	case errors.Is(err, textfile.ErrFeedLimit):
		return malformed("a single value is longer than 1 MiB")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return malformed("the %s ends too soon", form)
	case errors.As(err, new(*json.SyntaxError)), strings.HasPrefix(strings.ToLower(err.Error()), "xml"):
		return malformed("the %s is broken: %.100s", form, strings.TrimPrefix(err.Error(), "XML syntax error on "))
	}
	return err
}
