package connect4

import (
	"slices"
	"strings"
	"unicode"

	"github.com/parlor/parlor/internal/refusal"
)

// pairs are the symbols in which a grid may show the two sides. The first pair is our own.
var pairs = []string{"BR", "XO", "12", "RY"}

const (
	pairsInWords = "B and R, X and O, 1 and 2, or R and Y"
	// emptySymbols may stand for an empty cell. A grid keeps to one, so that a 0 written for an O is noticed.
	emptySymbols = "._-0"
)

// notation is the symbols of one grid, in upper case. Black is the side that began.
type notation struct{ empty, black, red rune }

// rowSymbols returns a row's cells without the spaces, bars and list punctuation between them.
func rowSymbols(row string) []rune {
	return slices.DeleteFunc([]rune(row), func(char rune) bool {
		return unicode.IsSpace(char) || strings.ContainsRune(`|,;[]"'`, char)
	})
}

// chooseNotation finds the pair that most of the cells are written in, and which side began. In our
// own pair that is B unless first says otherwise; in the others, the side with a stone more.
func chooseNotation(cells, first string) (notation, error) {
	cells, first = strings.ToUpper(cells), strings.ToUpper(first)
	count := func(symbol byte) int { return strings.Count(cells, string(symbol)) }
	pair := slices.MaxFunc(pairs, func(a, b string) int { return count(a[0]) + count(a[1]) - count(b[0]) - count(b[1]) })
	one, other := count(pair[0]), count(pair[1])

	n := notation{empty: '.', black: rune(pair[0]), red: rune(pair[1])}
	for _, symbol := range emptySymbols {
		if strings.ContainsRune(cells, symbol) {
			n.empty = symbol
			break
		}
	}
	switch {
	case one+other == 0, first == pair[:1]:
	case first == pair[1:], first == "" && pair != pairs[0] && other > one:
		n.black, n.red = n.red, n.black
	case first != "":
		return n, refusal.Invalid(reasonUnreadable, "the first disc is given as %.8q, but the grid is written in %c and %c", first, n.black, n.red)
	case pair != pairs[0] && one == other:
		return n, refusal.Invalid("GRID_AMBIGUOUS",
			"%c and %c have as many discs, so the grid does not tell whose turn it is; say who began in first_disc", n.black, n.red)
	}
	return n, nil
}

func (n notation) colorOf(symbol rune) (color Color, known bool) {
	switch unicode.ToUpper(symbol) {
	case n.black:
		return Black, true
	case n.red:
		return Red, true
	default:
		return None, symbol == n.empty
	}
}

// explain adds to a refusal that speaks of black and red which symbols those are.
func (n notation) explain(err error) error {
	if n.black == 'B' {
		return err
	}
	return refusal.Invalid(refusal.Reason(err), "%v (black is the grid's %c, and red its %c)", err, n.black, n.red)
}
