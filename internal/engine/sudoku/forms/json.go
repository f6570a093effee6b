package forms

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/textfile"
)

// jsonReader reads one JSON value after another, token by token, so a list may be of any length. A
// grid is a string, 81 cells or nine rows, under any name and at any depth.
type jsonReader struct {
	source  *textfile.Feed
	decoder *json.Decoder
	out     *sink
	// held is the last of so many finds. A later member of its object may yet show that it is no puzzle.
	held     *find
	heldName string
	finds    int
	// passedOver counts the values that could have told of a puzzle but were not read, such as flags.
	passedOver int
}

// place is where a value stands.
type place struct {
	name  string
	depth int
	// due says that a puzzle belongs here, so that anything else is a fault; unread, that none can be here.
	due, unread, inList bool
}

var (
	// unreadName holds what only goes with a puzzle.
	unreadName = regexp.MustCompile(`^(solutions?|answers?|symmetry|notes|entries|hints|mask|fixed|colou?rs|errors)$`)
	// ownName holds one puzzle of a set, which may be another of the set with more givens.
	ownName = regexp.MustCompile(`\d|easy|medium|hard|expert`)
	// classicRegions numbers the square boxes, from 0 or from 1.
	classicRegions = regexp.MustCompile(`^((\.{3}111222){3}(333444555){3}(666777888){3}|(111222333){3}(444555666){3}(777888999){3})$`)
)

func readJSON(text *bufio.Reader, out *sink) {
	source := &textfile.Feed{Text: text, Skip: isComment}
	r := jsonReader{source: source, decoder: json.NewDecoder(source), out: out}
	r.decoder.UseNumber()
	var err error
	for source.Allow(maxToken); err == nil && r.decoder.More(); {
		var piece row
		if piece, err = r.value(place{due: true}); piece.words != nil {
			r.hold(place{due: true}, piece.line, gridOf(piece.words...))
		}
		if !isForeign(err) { // another rule holds for the last find too
			r.release()
		}
	}
	if err == nil {
		if _, err = r.decoder.Token(); errors.Is(err, io.EOF) {
			return
		}
	}
	out.put(faultAt(source.Line, explainDecoding("JSON", err)))
}

// hold keeps the sparser of two members' grids if one is the other with more cells filled in.
func (r *jsonReader) hold(at place, line int, p Puzzle) {
	regions, flags := strings.HasPrefix(at.name, "region"), p.Err == nil && slices.Max(p.Grid[:]) <= 1
	if regions && !classicRegions.MatchString(p.Grid.String()) {
		p.Err, r.held = declaredRule("irregular"), nil
	} else if at.unread || regions || flags && !at.due {
		r.passedOver++
		return
	}
	r.finds, p.Line = r.finds+1, cmp.Or(p.Line, line)
	related := r.held != nil && (at.name != r.heldName || !at.inList && p.Grid == r.held.Grid) && !ownName.MatchString(at.name)
	if related && p.extends(&r.held.Puzzle) {
		return
	}
	if !related || !r.held.extends(&p) {
		r.release()
	}
	r.held, r.heldName = &find{Puzzle: p, saved: savedTitle.MatchString(at.name)}, at.name
}

func (r *jsonReader) release() {
	if r.held != nil {
		r.out.put(r.held)
	}
	r.held = nil
}

// value reads the next value, and holds the grids in it. It returns anything less as a row, for
// the list or object round it to make sense of. An error ends the reading; a bad puzzle does not.
func (r *jsonReader) value(at place) (row, error) {
	r.source.Allow(maxToken)
	token, err := r.decoder.Token()
	switch at.depth++; {
	case err != nil || r.out.full:
		return row{}, cmp.Or(err, io.EOF)
	case at.depth > maxDepth:
		return row{}, errTooDeep
	case token == json.Delim('{'):
		return row{}, r.object(at)
	case token == json.Delim('['):
		return r.list(at)
	}
	lines := strings.Split(textfile.Plain(fmt.Sprint(cmp.Or[any](token, ""))), "\n")
	text := strings.Join(slices.DeleteFunc(lines, func(line string) bool { return len(lines) > 9 && isBorder(line) }), " ")
	f, found := readLine(text)
	if !found && (isRounded(text) || at.due && isPacked(text)) {
		f.Puzzle, found = gridOf(text), true
	}
	if found {
		r.hold(at, r.source.Line, f.Puzzle)
		return row{}, nil
	}
	piece := rowOfText(strings.Clone(text[:min(len(text), sudoku.Cells)]))
	piece.line = r.source.Line
	return piece, nil
}

func (r *jsonReader) list(at place) (row, error) {
	line, before, nines := r.source.Line, r.finds, 0
	var items []row
	var fields []string
	for at.inList = true; r.decoder.More(); {
		item, err := r.value(at)
		if err != nil {
			return row{}, err
		}
		// Among puzzles, cells were meant as one, unless they are a rating. A list in place of a cell has its pencil marks.
		field := strings.Join(item.words, "")
		if (r.finds > before || len(item.words) == 1 && len(field) > 25) && len(field) > 2 && item.err == nil && strings.Count(field, ".") != 1 {
			r.hold(at, item.line, gridOf(field))
		} else if len(items) < maxItems {
			items, fields = append(items, item), append(fields, field[:min(len(field), sudoku.Cells)])
		}
		if item.check() == nil {
			nines++
		}
	}
	if _, err := r.decoder.Token(); err != nil || r.finds > before || len(items) == 0 {
		return row{}, err
	}

	// Where no puzzle is due, a list with a fault counts only if it nearly has a grid's shape.
	piece := rowOfFields(fields)
	piece.line = line
	p, nearly := gridOf(piece.words...), len(items) > 71 && len(items) < 91 && strings.Count(piece.cells, "?") < 9
	switch square := len(items) > 3 && (len(items) == len(items[0].words) || len(items) == len(items[0].cells)); {
	case len(items) >= shortestGrid && isForeign(p.Err) && checkCells(strings.Join(fields, "")) == nil: // marks, or another size
	case len(items) >= shortestGrid && (at.due || nearly):
		p.Err = cmp.Or(piece.err, p.Err)
	case len(items) >= shortestGrid, len(items) == 9 && countMarks(fields) > 0,
		!slices.ContainsFunc(items, func(item row) bool { return len(item.words) > 1 || len(item.cells) > 3 }):
		return piece, nil
	default: // rows
		if p = assemble(items); !at.due && p.Err != nil && nines < 5 && (!square || !isForeign(p.Err)) {
			return piece, nil
		}
	}
	r.hold(at, line, p)
	return row{}, nil
}

func (r *jsonReader) object(at place) error {
	line, before, passedOver := r.source.Line, r.finds, r.passedOver
	var fault error
	for r.decoder.More() {
		key, err := r.decoder.Token()
		if err != nil {
			return err
		}
		name := strings.ToLower(fmt.Sprintf("%.81v", key))
		member := place{name: name, depth: at.depth, due: slices.Contains(puzzleNames, name)}
		member.unread = at.unread || unreadName.MatchString(name)
		piece, err := r.value(member)
		if text := strings.Join(piece.words, " "); err == nil && !member.unread && text != "" && text != "false" && text != "0" {
			err = cmp.Or(declaredRule("rule "+name), declaredRule(name+" "+text))
		}
		if err != nil {
			return err
		}
		if member.due && piece.line > 0 {
			fault = gridOf(piece.words...).Err
		} else if strings.HasPrefix(name, "solution") && r.passedOver > passedOver {
			fault = cmp.Or(fault, errNoMember)
		}
		if member.due && piece.words != nil || len(piece.words) >= fewestGivens || isPacked(piece.cells) {
			r.passedOver++
		}
	}
	if _, err := r.decoder.Token(); err != nil {
		return err
	}
	if r.finds == before && (at.due || at.inList && fault != nil) {
		r.hold(at, line, Puzzle{Err: cmp.Or(fault, errNoMember)})
	} else if r.finds > before && r.passedOver > passedOver && r.held != nil && r.held.isFilled() {
		r.held.doubt = errStraySolution
	}
	if at.inList && r.finds > before {
		r.release() // each object of a list is a record of its own
	}
	return nil
}
