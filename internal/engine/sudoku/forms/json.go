package forms

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// jsonReader reads one JSON value after another, token by token, so a list may be of any length. A
// puzzle is a string, 81 cells, nine rows, or an object with one of those under a name in
// puzzleNames; and a list may hold any of these.
type jsonReader struct {
	source  *tokenSource
	decoder *json.Decoder
	out     *sink
}

// piece is a value that is less than a puzzle, which only the list round it can make sense of.
type piece struct {
	kind  pieceKind
	line  int // of a row or a fault
	cells []uint8
	err   error
}

type pieceKind int

const (
	// passedOn is no piece: the value's puzzles have been dealt with.
	passedOn pieceKind = iota
	cellPiece
	rowPiece
)

// longestRow parts rows with a slip from puzzles with one.
const longestRow = 20

var errEnough = errors.New("the caller wants no more")

func readJSON(text io.Reader, out *sink) {
	source := &tokenSource{text: text}
	r := jsonReader{source: source, decoder: json.NewDecoder(source), out: out}
	r.decoder.UseNumber()
	for {
		token, err := r.token()
		if errors.Is(err, io.EOF) {
			return
		}
		if err == nil {
			err = r.puzzles(token, 0, out.put)
		}
		if err != nil {
			out.refuse(r.line(), r.explain(err))
			return
		}
	}
}

func (r *jsonReader) explain(err error) error {
	switch {
	case r.source.failure != nil:
		return r.source.failure
	case errors.Is(err, errTooDeep):
		return err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return malformed("the JSON ends too soon")
	default:
		return malformed("the JSON is broken: %v", err)
	}
}

func (r *jsonReader) token() (json.Token, error) {
	if r.out.full {
		return nil, errEnough
	}
	r.source.sinceToken = 0
	return r.decoder.Token()
}

// line returns the line that the decoder has reached.
func (r *jsonReader) line() int {
	unread := tokenSource{text: r.decoder.Buffered()}
	var scratch [512]byte
	for {
		unread.sinceToken = 0
		if _, err := unread.Read(scratch[:]); err != nil {
			return 1 + r.source.lineEnds - unread.lineEnds
		}
	}
}

// puzzles reads a value that should be one or more whole puzzles.
func (r *jsonReader) puzzles(first json.Token, depth int, put func(Puzzle)) error {
	p, err := r.value(first, depth, put)
	if err == nil && p.kind != passedOn {
		put(Puzzle{Line: cmp.Or(p.line, r.line()), Err: cmp.Or(p.err, wrongLength(len(p.cells)))})
	}
	return err
}

// value reads the value that starts with first. An error ends the reading; a bad puzzle does not.
func (r *jsonReader) value(first json.Token, depth int, put func(Puzzle)) (piece, error) {
	if depth > maxDepth {
		return piece{}, errTooDeep
	}
	switch token := first.(type) {
	case json.Delim:
		if token == '{' {
			return piece{}, r.object(depth, put)
		}
		return r.list(depth, put)
	case string:
		return r.text(tidy([]byte(token)), put), nil
	case json.Number:
		return r.cell([]byte(token)), nil
	case nil:
		return r.cell(nil), nil
	default:
		return piece{kind: cellPiece, line: r.line(), err: malformed("%v is neither a digit nor a blank", token)}, nil
	}
}

func (r *jsonReader) cell(text []byte) piece {
	cell, err := readField(text)
	if err != nil {
		return piece{kind: cellPiece, line: r.line(), err: err}
	}
	return piece{kind: cellPiece, cells: []uint8{cell}}
}

func (r *jsonReader) text(text []byte, put func(Puzzle)) piece {
	switch cells, strays := census(text); {
	case len(bytes.TrimSpace(text)) <= 2:
		return r.cell(text)
	case cells+strays <= longestRow:
		row, err := readCells(text)
		return piece{kind: rowPiece, line: r.line(), cells: row, err: err}
	default:
		grid, err := readGrid(text)
		put(Puzzle{Line: r.line(), Grid: grid, Err: err})
		return piece{}
	}
}

func (r *jsonReader) list(depth int, put func(Puzzle)) (piece, error) {
	all := gathering{line: r.line()}
	for {
		token, err := r.token()
		if err != nil {
			return piece{}, err
		}
		if token == json.Delim(']') {
			return all.finish(put), nil
		}
		p, err := r.value(token, depth+1, put)
		switch {
		case err != nil:
			return piece{}, err
		case p.kind == passedOn:
			all.amongPuzzles = true
		case all.amongPuzzles:
			put(Puzzle{Line: cmp.Or(p.line, r.line()), Err: cmp.Or(p.err, wrongLength(len(p.cells)))})
		default:
			all.add(p)
		}
	}
}

// gathering joins the pieces of one list.
type gathering struct {
	line int
	// amongPuzzles says that the list has had a whole puzzle, so that a later piece is a bad one.
	amongPuzzles bool
	counts       [rowPiece + 1]int
	cells        []uint8
	fault        Puzzle
}

func (g *gathering) add(p piece) {
	g.counts[p.kind]++
	if p.kind == rowPiece && p.err == nil && len(p.cells) != 9 {
		p.err = wrongRowLength(len(p.cells))
	}
	if p.err != nil && g.fault.Err == nil {
		g.fault = Puzzle{Line: p.line, Err: p.err}
	}
	if len(g.cells) <= sudoku.Cells {
		g.cells = append(g.cells, p.cells...)
	}
}

func (g *gathering) finish(put func(Puzzle)) piece {
	cells, rows := g.counts[cellPiece], g.counts[rowPiece]
	puzzle := Puzzle{Line: g.line}
	switch {
	case cells+rows == 0:
		return piece{}
	case rows == 0 && cells <= longestRow && !g.amongPuzzles:
		return piece{kind: rowPiece, line: cmp.Or(g.fault.Line, g.line), cells: g.cells, err: g.fault.Err}
	case g.fault.Err != nil:
		puzzle = g.fault
	case cells > 0 && rows > 0:
		puzzle.Err = malformed("the list mixes cells and rows")
	case rows > 0 && rows != 9:
		puzzle.Err = malformed("the grid has %s, not 9", plural(rows, "row"))
	case rows == 0 && cells != sudoku.Cells:
		puzzle.Err = wrongLength(cells)
	default:
		puzzle.Grid = sudoku.Grid(g.cells)
	}
	put(puzzle)
	return piece{}
}

// object reads the one member that holds puzzles. It holds the last puzzle back, to refuse it if
// another member has as good a claim.
func (r *jsonReader) object(depth int, put func(Puzzle)) error {
	line, chosen := r.line(), ""
	var held *Puzzle
	hold := func(p Puzzle) {
		if held != nil {
			put(*held)
		}
		held = &p
	}
	for {
		key, err := r.token()
		if err != nil {
			return err
		}
		name, more := key.(string)
		if !more {
			break
		}
		first, err := r.token()
		if err != nil {
			return err
		}

		switch {
		case !mayHoldPuzzles(name, first):
			err = r.skip(first)
		case chosen == "":
			chosen = name
			err = r.puzzles(first, depth+1, hold)
		default:
			held = &Puzzle{Line: line, Err: ambiguous("the object has both %q and %q", chosen, name)}
			err = r.skip(first)
		}
		if err != nil {
			return err
		}
	}

	if chosen == "" {
		held = &Puzzle{Line: line, Err: malformed(`the object has no "problem" or "puzzle"`)}
	}
	if held != nil {
		put(*held)
	}
	return nil
}

// mayHoldPuzzles passes over a member such as "puzzle": 17, which only numbers it. The API's
// replies wrap a puzzle in a game.
func mayHoldPuzzles(name string, first json.Token) bool {
	name = strings.ToLower(name)
	if _, isText := first.(string); isText {
		return slices.Contains(puzzleNames, name)
	}
	_, nested := first.(json.Delim)
	return nested && (slices.Contains(puzzleNames, name) || name == "game" || name == "games")
}

func (r *jsonReader) skip(token json.Token) (err error) {
	for depth := 0; err == nil; token, err = r.token() {
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
		if depth == 0 {
			return nil
		}
		if depth > maxDepth {
			return errTooDeep
		}
	}
	return err
}
