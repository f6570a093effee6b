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
	// held is the last find. A later member of its object may yet show that it is no puzzle.
	held     *find
	heldName string
	// finds counts the finds, so that a list or an object can tell whether it had any.
	finds int
	// passedOver counts the values that could have told of a puzzle but were not read, such as flags.
	passedOver int
}

// place is where a value stands.
type place struct {
	name  string
	depth int
	// due says that a puzzle belongs here, so that anything else is a fault.
	due bool
	// unread says that no puzzle can be here, as under "solution".
	unread bool
	inList bool
}

var (
	// unreadName holds what only goes with a puzzle.
	unreadName = regexp.MustCompile(`^(solutions?|answers?|symmetry|notes|entries|hints|mask|fixed|colou?rs|errors)$`)
	// ownName holds one puzzle of a set, which may be another of the set with more givens.
	ownName = regexp.MustCompile(`\d|easy|medium|hard|expert`)
	// classicRegions numbers the square boxes, from 0 or from 1.
	classicRegions = regexp.MustCompile(`^((\.{3}111222){3}(333444555){3}(666777888){3}|(111222333){3}(444555666){3}(777888999){3})$`)
)

const longestRow = 25 // cells, in the largest grid of another size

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
	regions := strings.HasPrefix(at.name, "region")
	flags := p.Err == nil && slices.Max(p.Grid[:]) <= 1 // only 0 and 1, as in a mask of the givens
	if regions && !classicRegions.MatchString(p.Grid.String()) {
		p.Err, r.held = declaredRule("irregular"), nil
	} else if at.unread || regions || flags && !at.due {
		r.passedOver++
		return
	}
	r.finds, p.Line = r.finds+1, cmp.Or(p.Line, line)
	// Two members may be states of one game. Two items of a list, or of a set, are puzzles of their own.
	related := r.held != nil && (at.name != r.heldName || !at.inList && p.Grid == r.held.Grid) && !ownName.MatchString(at.name)
	switch {
	case related && p.extends(&r.held.Puzzle): // the held one is the puzzle
		return
	case related && r.held.extends(&p): // the new one is, and takes its place
	default:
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

// list reads a list of puzzles, of a grid's rows or of its cells. It returns any other as a row.
func (r *jsonReader) list(at place) (row, error) {
	line, before, wholeRows := r.source.Line, r.finds, 0
	var items []row
	var fields []string
	for at.inList = true; r.decoder.More(); {
		item, err := r.value(at)
		if err != nil {
			return row{}, err
		}
		field := strings.Join(item.words, "") // a list in place of a cell has its pencil marks
		// Among puzzles, or in one long word, cells were meant as a puzzle, unless they are a rating.
		puzzleLikely := r.finds > before || len(item.words) == 1 && len(field) > longestRow
		mayBeRating := len(field) <= 2 || strings.Count(field, ".") == 1
		if puzzleLikely && !mayBeRating && item.err == nil {
			r.hold(at, item.line, gridOf(field))
		} else if len(items) < maxItems {
			items, fields = append(items, item), append(fields, field[:min(len(field), sudoku.Cells)])
		}
		if item.check() == nil {
			wholeRows++
		}
	}
	if _, err := r.decoder.Token(); err != nil || r.finds > before || len(items) == 0 {
		return row{}, err
	}

	piece := rowOfFields(fields)
	piece.line = line
	var p Puzzle
	var found bool
	if len(items) >= shortestGrid {
		p, found = gridOfCells(piece, fields, at.due)
	} else {
		p, found = gridOfRows(items, fields, at.due || wholeRows >= 5)
	}
	if !found {
		return piece, nil
	}
	r.hold(at, line, p)
	return row{}, nil
}

// gridOfCells reads a list with an item for each cell. Where no puzzle is due, a list with a fault
// counts only if it nearly has a grid's shape.
func gridOfCells(list row, fields []string, due bool) (p Puzzle, found bool) {
	p = gridOf(list.words...)
	if isForeign(p.Err) && checkCells(strings.Join(fields, "")) == nil {
		return p, true // pencil marks, or another size
	}
	p.Err = cmp.Or(list.err, p.Err)
	nearly := len(fields) >= sudoku.Cells-9 && len(fields) <= sudoku.Cells+9 && strings.Count(list.cells, "?") < 9
	return p, due || nearly
}

// gridOfRows reads a list with an item for each row. Unless it was surely meant as a grid, a list
// with a fault counts only if it is a square of another size.
func gridOfRows(items []row, fields []string, surely bool) (p Puzzle, found bool) {
	rowOfMarks := len(items) == 9 && countMarks(fields) > 0
	if rowOfMarks || !slices.ContainsFunc(items, func(item row) bool { return len(item.words) > 1 || len(item.cells) > 3 }) {
		return p, false // the items are the cells of one row
	}
	p = assemble(items)
	square := len(items) > 3 && (len(items) == len(items[0].words) || len(items) == len(items[0].cells))
	return p, surely || p.Err == nil || square && isForeign(p.Err)
}

// object reads an object. It is a fault if a puzzle is due and it has none, or if a member declares another rule.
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
		text := strings.Join(piece.words, " ")
		if isSet := text != "" && text != "false" && text != "0"; isSet && err == nil && !member.unread {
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
	switch found := r.finds > before; {
	case !found && (at.due || at.inList && fault != nil):
		r.hold(at, line, Puzzle{Err: cmp.Or(fault, errNoMember)})
	case found && r.passedOver > passedOver && r.held != nil && r.held.isFilled():
		r.held.doubt = errStraySolution // its puzzle may be the member that was passed over
	}
	if at.inList && r.finds > before {
		r.release() // each object of a list is a record of its own
	}
	return nil
}
