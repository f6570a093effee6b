package forms

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// readXML reads OpenSudoku's files, which give each puzzle as <game data="…"/>.
func readXML(text io.Reader, out *sink) {
	// Only the digits matter, so names in an old encoding may as well be garbled.
	source := &tokenSource{text: unicode.UTF8.NewDecoder().Reader(text)}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }

	games, depth := 0, 0
	for !out.full {
		line, _ := decoder.InputPos()
		source.sinceToken = 0
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			if games == 0 {
				out.refuse(1, malformed(`the XML has no <game data="…"/>, as OpenSudoku writes it`))
			}
			return
		case err != nil:
			line, _ = decoder.InputPos()
			out.refuse(line, cmp.Or(source.failure, brokenXML(err)))
			return
		case depth > maxDepth:
			out.refuse(line, errTooDeep)
			return
		}

		switch element := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			depth++
			if element.Name.Local == "game" {
				games++
				out.put(readGame(line, element))
			}
		}
	}
}

func brokenXML(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return malformed("the XML is broken: %.100s", syntax.Msg)
	}
	return malformed("the XML is broken: %.100v", err)
}

func readGame(line int, game xml.StartElement) Puzzle {
	for _, attribute := range game.Attr {
		if attribute.Name.Local == "data" {
			grid, err := readGrid([]byte(attribute.Value))
			return Puzzle{Line: line, Grid: grid, Err: err}
		}
	}
	return Puzzle{Line: line, Err: malformed("the game has no data attribute")}
}
