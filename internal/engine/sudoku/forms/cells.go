package forms

import (
	"encoding/binary"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

var (
	roundedNumber = regexp.MustCompile(`\d[.,]?\d*[eE]\+[4-8]\d\b`)
	// formattedDigit is a digit as a column of numbers may show it: 6., 6.0, 6,00 or 6.00E+00.
	formattedDigit = regexp.MustCompile(`^\d([.,]0{0,6}|([.,]0*)?[eE]\+?0+)$`)
	longWord       = regexp.MustCompile(`[\w+%]{30,}`)
	risingDigits   = regexp.MustCompile(`^1?2?3?4?5?6?7?8?9?$`)
	otherBlanks    = strings.NewReplacer("0", ".", " ", ".", "_", ".", "*", ".", "x", ".", "X", ".", "-", ".")
	// emptyString is a blank in a list of strings.
	emptyString = regexp.MustCompile(`([\[,]\s*)(?:' ?'|" ?")\B`)
)

func isCell(char rune) bool {
	return char >= '0' && char <= '9' || char == '.' || char == '_' || char == '*' || char == '-' || char == 'x' || char == 'X'
}

// isSpacing reports whether a character only stands between cells.
func isSpacing(char rune) bool {
	const boxDrawingFirst, boxDrawingLast = '\u2500', '\u257f'
	return !isCell(char) && (unicode.IsSpace(char) || strings.ContainsRune("|!,;:/=\"'`[]{}()", char) ||
		char >= boxDrawingFirst && char <= boxDrawingLast)
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "123456789") }

func isRounded(text string) bool {
	return strings.Contains(text, "+") && roundedNumber.MatchString(text)
}

// isWordy reports whether a text has language in it: three letters together. Large grids have
// letters too, but capitals or only the first few, so at least one must be another.
func isWordy(text string) bool {
	letters, telling := 0, false
	for _, char := range text {
		if !unicode.IsLetter(char) {
			letters, telling = 0, false
		} else if letters, telling = letters+1, telling || char > 'g' && char != 'x'; letters >= 3 && telling {
			return true
		}
	}
	return false
}

// isPacked reports whether a text has a long run of digits and letters.
func isPacked(text string) bool {
	word := longWord.FindString(text)
	_, strays := census(word)
	return hasDigit(word) && strays > 9
}

// census counts a text's cells, and its characters that are neither cells nor spacing.
func census(text string) (cells, strays int) {
	for _, char := range text {
		if isCell(char) {
			cells++
		} else if !isSpacing(char) {
			strays++
		}
	}
	return cells, strays
}

// plainCell writes a word that stands for one cell as one character, and leaves any other as it is.
func plainCell(word string) string {
	switch word {
	case "null", "None", "nil", "NaN", "nan", "NA", "-1":
		return "."
	}
	if len(word) > 1 && len(word) < 12 && strings.Trim(word[1:], "0.,eE+") == "" && formattedDigit.MatchString(word) {
		return word[:1]
	}
	return word
}

// splitWords returns a text's words, and the punctuation before each.
func splitWords(text string) (words, gaps []string) {
	if strings.Contains(text, "[") {
		text = emptyString.ReplaceAllString(text, "$1'.'")
	}
	words, gaps = make([]string, 0, 4), make([]string, 0, 4)
	for rest := strings.TrimLeftFunc(text, isSpacing); rest != ""; rest = strings.TrimLeftFunc(text, isSpacing) {
		end := 0
		if len(rest) >= sudoku.Cells && digitsAndDots((*[sudoku.Cells]byte)([]byte(rest[:sudoku.Cells])), new(sudoku.Grid)) {
			end = sudoku.Cells // much quicker than a character at a time
		}
		gap := strings.Trim(text[:len(text)-len(rest)], " ")
		text = strings.TrimLeftFunc(rest[end:], func(char rune) bool { return !isSpacing(char) })
		words, gaps = append(words, plainCell(rest[:len(rest)-len(text)])), append(gaps, gap)
	}
	return words, gaps
}

// gridOf reads words that should be the 81 cells of a grid, or says what they are instead.
func gridOf(words ...string) (p Puzzle) {
	text := strings.Join(words, "")
	if len(words) == sudoku.Cells && countMarks(words) > 2 {
		p.Err = errPencilMarks
		for cell, word := range words {
			if digits := strings.Trim(word, markSigns); len(digits) == 1 {
				p.Grid[cell] = digits[0] - '0'
			}
		}
		return p
	}
	count := utf8.RuneCountInString(text)
	for _, side := range otherSides {
		if (count == side*side || len(words) == side*side) && (side > 9 || strings.Trim(text, ".0123456"[:side+2]) == "") {
			return Puzzle{Err: otherSize(side)}
		}
	}
	switch err := checkCells(text); {
	case count == 9*sudoku.Cells:
		return Puzzle{Err: errPencilMarks}
	case err != nil:
		return Puzzle{Err: err}
	case count != sudoku.Cells:
		return Puzzle{Err: malformed("the puzzle has %s, not 81", plural(count, "cell"))}
	case !isPlainGrid([]byte(otherBlanks.Replace(text)), &p.Grid):
		return Puzzle{Err: errPencilMarks}
	}
	return p
}

// checkCells names the first character that is no cell, or the kind of text that has so many.
func checkCells(text string) error {
	const blanks = "is neither a digit nor a blank (. 0 _ * x -)"
	at := strings.IndexFunc(text, func(char rune) bool { return !isCell(char) })
	if at < 0 {
		return nil
	}
	stray, _ := utf8.DecodeRuneInString(text[at:])
	switch _, strays := census(text); {
	case isRounded(text):
		return errRounded
	case strays > 9 && strays == strings.Count(text, string(stray)):
		return foreign("%q %s", stray, blanks)
	case strays > 9 && strings.ContainsFunc(text, unicode.IsLetter):
		return errPacked
	}
	return malformed("%q after %s %s", stray, plural(at, "cell"), blanks)
}

// markSigns may stand round a cell's pencil marks, or in place of them.
const markSigns = " u*#+-.0"

// countMarks counts the words of several digits, if every word is a cell's pencil marks in rising order.
func countMarks(words []string) (several int) {
	for _, word := range words {
		digits := strings.Trim(word, markSigns)
		if !risingDigits.MatchString(digits) {
			return 0
		}
		several += min(len(digits)/2, 1)
	}
	return several
}

// isRowOfMarks reports whether 81 cells are the pencil marks of nine, each digit in its own place.
func isRowOfMarks(grid *sudoku.Grid) bool {
	// Every line of a large file comes here. Nearly all have, in their first eight cells, a bit that
	// the digits 1 to 8 in order lack, and one test of those is much quicker than the loop's branches.
	if binary.BigEndian.Uint64(grid[:])&^0x01020304_05060708 != 0 {
		return false
	}
	for cell := range grid {
		if grid[cell] != 0 && grid[cell] != uint8(cell)%9+1 {
			return false
		}
	}
	return grid.Filled() > 9 && grid.Filled() < sudoku.Cells
}

// isPlainGrid reads 81 digits and dots, unless they are pencil marks.
func isPlainGrid(text []byte, grid *sudoku.Grid) bool {
	return len(text) == sudoku.Cells && digitsAndDots((*[sudoku.Cells]byte)(text), grid) && !isRowOfMarks(grid)
}

// digitsAndDots reads 81 cells with the usual blanks, eight at a time. Nearly all input is that.
func digitsAndDots(text *[sudoku.Cells]byte, grid *sudoku.Grid) bool {
	const eachByte = 0x01010101_01010101 // times a byte, a word with eight of it
	var faults uint64
	// The last eight overlap those before them, since 81 is no multiple of eight.
	for next := 0; next < sudoku.Cells; next += 8 {
		at := min(next, sudoku.Cells-8)
		// A digit becomes its value, and a dot 0x1e, the only right byte with bit 4 set.
		cells := binary.LittleEndian.Uint64(text[at:]) ^ '0'*eachByte
		dots := cells >> 4 & eachByte
		cells ^= dots * ('.' ^ '0')
		faults |= cells&(dots*0xff) | (cells|(cells+6*eachByte))&(0xf0*eachByte)
		binary.LittleEndian.PutUint64(grid[at:], cells)
	}
	return faults == 0
}
