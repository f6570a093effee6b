package logic

import (
	"fmt"
	"strconv"
	"strings"
)

var kindNames = [...]string{box: "box", row: "row", column: "column"}

func (h house) String() string { return fmt.Sprintf("%s %d", kindNames[h.kind()], h%9+1) }

func cellName(cell int) string { return fmt.Sprintf("r%dc%d", cell/9+1, cell%9+1) }

// list names the cells, as in "r1c1, r1c2 or r1c3".
func (c cells) list(conjunction string) string {
	var names []string
	for cell := range c.each {
		names = append(names, cellName(cell))
	}
	return join(names, conjunction)
}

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

// capitalize starts a sentence, unless its first word is a cell's name.
func capitalize(text string) string {
	if len(text) < 2 || text[1] >= '1' && text[1] <= '9' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
