package forms

import (
	"strings"
)

// prose is the lines that are no row or puzzle, until it is known whether they are titles or faults.
type prose []proseLine

type proseLine struct {
	number int
	text   string
}

const maxProse = 100 // lines in a title

// end reports the prose. Where titles may stand, it reports only what looks like cells.
func (p *prose) end(out *sink, titles bool) {
	side, wordless := p.otherSide()
	for _, line := range *p {
		words, _ := splitWords(line.text)
		cells, strays := census(line.text)
		mayBeTitle := isWordy(line.text) || side == 0 && (strays > cells || !hasDigit(line.text) || wordless < 4 && cells < 20)
		err := malformed("%.30q holds no puzzle; start a comment with #", strings.TrimSpace(line.text))
		switch asGrid := gridOf(words[:min(len(words), 1)]...).Err; {
		case isRounded(line.text):
			err = errRounded
		case isPacked(line.text) && (!titles || cells+strays > 80):
			err = errPacked
		case titles && mayBeTitle:
			continue
		case strays == 0 && isForeign(asGrid): // a whole small grid
			err = asGrid
		case side > 0:
			err = otherSize(side)
		case len(*p) >= 9:
			err = errNoPuzzles
		case strays == 0:
			err = gridOf(words...).Err
		}
		out.put(faultAt(line.number, err))
	}
	*p = (*p)[:0]
}

// otherSide returns the side of the grid of another size whose rows these lines are, or 0, and how many
// lines have no words. Such rows are of one width, in characters or in words.
func (p *prose) otherSide() (side, wordless int) {
	widths := map[int]int{}
	for _, line := range *p {
		if r := rowOfText(line.text); !isWordy(line.text) {
			wordless++
			widths[len(r.cells)]++
			widths[len(r.words)] += min(len(r.cells)-len(r.words), 1)
		}
	}
	for _, side := range otherSides {
		if widths[side] > max(2, wordless*3/4) {
			return side, wordless
		}
	}
	return 0, wordless
}
