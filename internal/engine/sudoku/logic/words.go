package logic

import (
	"fmt"
	"strconv"
	"strings"
)

var kindNames = [...]string{box: "box", row: "row", column: "column"}

func (h house) String() string { return fmt.Sprintf("%s %d", kindNames[h.kind()], h%9+1) }

func cellName(cell int) string { return fmt.Sprintf("r%dc%d", cell/9+1, cell%9+1) }

func (c cells) names() (names []string) {
	for cell := range c.each {
		names = append(names, cellName(cell))
	}
	return names
}

// list names the cells, as in "r1c1, r1c2 or r1c3".
func (c cells) list(conjunction string) string { return join(c.names(), conjunction) }

// list names the members as people count them, from 1.
func (m mask) list(conjunction string) string {
	var names []string
	for i := range m.each {
		names = append(names, strconv.Itoa(i+1))
	}
	return join(names, conjunction)
}

func join(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// joinClauses is join for items that may hold an "and" of their own.
func joinClauses(clauses []string) string {
	last := len(clauses) - 1
	if last < 1 {
		return strings.Join(clauses, "")
	}
	return strings.Join(clauses[:last], ", ") + ", and " + clauses[last]
}

// group names cells that an argument treats as one, as in "r1c1/r1c2".
func (c cells) group() string { return strings.Join(c.names(), "/") }

// withCandidates names cells with what they can hold, as in "r1c1 (2 or 3) and r1c2 (2 or 4)".
func (b *board) withCandidates(c cells) string {
	var names []string
	for cell := range c.each {
		names = append(names, fmt.Sprintf("%s (%s)", cellName(cell), b.candidates[cell].list("or")))
	}
	return join(names, "and")
}

// all is the word for every one of so many things.
func all(count int) string {
	if count == 2 {
		return "both"
	}
	return "all of them"
}

// oneOf ends an argument that has shown a digit to be in one of some cells.
func oneOf(holders cells, digit int) string {
	return fmt.Sprintf("one of %s is %d, and a cell that sees %s is not", holders.list("and"), digit+1, all(holders.count()))
}

// capitalize starts a sentence, unless its first word is a cell's name.
func capitalize(text string) string {
	if len(text) < 2 || text[1] >= '1' && text[1] <= '9' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
