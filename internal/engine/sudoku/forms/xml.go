package forms

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/textfile"
)

// readXML reads OpenSudoku's files, which give each puzzle as <game data="…"/>.
func readXML(text *bufio.Reader, out *sink) {
	source := &textfile.Feed{Text: text}
	// Only the digits matter, so names in an old encoding may as well be garbled.
	decoder := xml.NewDecoder(unicode.UTF8.NewDecoder().Reader(source))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }

	var err error
	for depth := 0; err == nil && !out.full; {
		source.Allow(maxToken)
		line, _ := decoder.InputPos()
		switch token, failure := decoder.Token(); element := token.(type) {
		case nil:
			err = failure
		case xml.CharData:
			err = declaredRule(string(element))
		case xml.EndElement:
			depth--
		case xml.StartElement:
			if depth++; depth > maxDepth {
				err = errTooDeep
			} else if element.Name.Local == "game" {
				game := readGame(element.Attr)
				out.put(&find{Puzzle: Puzzle{Line: line, Grid: game.Grid, Err: game.Err}, listed: true})
			}
		}
	}
	if out.release(); !errors.Is(err, io.EOF) && !out.full {
		out.put(faultAt(source.Line, explainDecoding("XML", err)))
	} else if out.passed == 0 {
		out.put(faultAt(1, malformed(`the XML has no <game data="…"/>, as OpenSudoku writes it`)))
	}
}

// readGame reads 81 cells, or what the app exports: a version, and then for each cell its digit,
// its notes, and last a 1 if the player may change it.
func readGame(attributes []xml.Attr) Puzzle {
	i := slices.IndexFunc(attributes, func(a xml.Attr) bool { return a.Name.Local == "data" })
	if i < 0 {
		return Puzzle{Err: malformed("the game has no data attribute")}
	}
	data, exported := strings.CutPrefix(attributes[i].Value, "version: ")
	fields := strings.Fields(strings.ReplaceAll(data, "|", " "))
	if !exported {
		return gridOf(fields...)
	} else if len(fields) < 3*sudoku.Cells || len(fields)%sudoku.Cells != 1 {
		return Puzzle{Err: malformed("the exported game does not have 81 cells")}
	}
	var givens []string
	for cell := range slices.Chunk(fields[1:], len(fields)/sudoku.Cells) {
		if cell[len(cell)-1] == "1" {
			cell[0] = "."
		}
		givens = append(givens, cell[0])
	}
	return gridOf(givens...)
}
