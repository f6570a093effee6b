package forms

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

func malformed(format string, args ...any) error {
	return refusal.Invalid("MALFORMED_PUZZLE", format, args...)
}

func ambiguous(format string, args ...any) error {
	return refusal.Invalid("AMBIGUOUS_PUZZLE", format, args...)
}

// foreignError refuses something that is not damaged, but not what we read. A file has many of a kind.
type foreignError struct{ error }

func (e foreignError) Unwrap() error { return e.error }

func foreign(format string, args ...any) error { return foreignError{malformed(format, args...)} }

func isForeign(err error) bool { return errors.As(err, new(foreignError)) }

var (
	errPencilMarks   = foreign("these are pencil marks, which are not read; give only the givens")
	errPacked        = foreign("this looks like a packed or encoded puzzle, which is not read; export it as 81 digits")
	errNoPuzzles     = foreign("these lines hold no puzzle in a form that is read")
	errNoMember      = foreign(`the object has no "problem" or "puzzle", nor a puzzle under another name`)
	errRounded       = malformed("a spreadsheet has rounded the puzzle to a number; format its column as text, or write blanks as dots")
	errTooDeep       = malformed("values are nested more than %d deep", maxDepth)
	errRowLost       = malformed("the grid has 8 rows below the numbers of its columns, not 9")
	errStraySolution = ambiguous("this looks like a solution or a saved game, and the puzzle that it belongs to was not read")
)

func otherSize(side int) error { return foreign("this is a %d × %[1]d grid, not 9 × 9", side) }

var (
	// otherSides are the usual sizes other than 9.
	otherSides = []int{4, 6, 12, 16, 25}
	// otherRules are the names of the common variants. A space stands for the edge of a word.
	otherRules = []string{
		"diagonal", " variant x ", " x sudoku", " xsudoku", "sudoku x ", "sudokux ", "killer", " cage", "jigsaw", "irregular", "windoku",
		" hyper ", "hypersudoku", "antiknight", "anti knight", "antiking", "anti king", "consecutive", "thermo", "kropki",
		" arrow", "sandwich", "samurai", "disjoint", "even odd", "odd even", "greater than", "renban", "whisper", "palindrome",
	}
	aboutRules = regexp.MustCompile(`(variant|rule|type|kind|constraint|mode)s?\b`)
	deniesRule = regexp.MustCompile(`symmetr| (not?|without|non) (an? )?(diag|killer|x |cage|jigsaw)| (false|no|none|off) $`)
)

// declaredRule refuses a title, a name or a field that declares a rule beyond the classic ones.
// A sentence that is not about rules may only mention a variant.
func declaredRule(text string) error {
	words := strings.FieldsFunc(strings.ToLower(text), func(char rune) bool { return char < 'a' || char > 'z' })
	plain := " " + strings.Join(words, " ") + " "
	i := slices.IndexFunc(otherRules, func(name string) bool { return strings.Contains(plain, name) })
	if i < 0 || deniesRule.MatchString(plain) {
		return nil
	}
	nameAlone := len(words) <= 1 || plain == " "+otherRules[i]+" "
	shortTitle := len(words) <= 8 && strings.Contains(plain, "doku")
	if !nameAlone && !shortTitle && !aboutRules.MatchString(plain) {
		return nil
	}
	return foreign("this declares another rule, %q, and only classic Sudoku is read", strings.TrimSpace(otherRules[i]))
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
