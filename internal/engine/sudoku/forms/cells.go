package forms

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// notCell is what cellOf gives for a character that is neither a digit nor a blank.
const notCell = 0xff

var cellOf = func() (table [256]uint8) {
	for char := range table {
		switch {
		case char >= '1' && char <= '9':
			table[char] = uint8(char - '0')
		case !strings.ContainsRune(".0_*xX", rune(char)):
			table[char] = notCell
		}
	}
	return table
}()

func isCell(char rune) bool { return char < utf8.RuneSelf && cellOf[char] != notCell }

// isSpacing reports whether a character only stands between cells.
func isSpacing(char rune) bool {
	const boxDrawingFirst, boxDrawingLast = '\u2500', '\u257f'
	switch char {
	case '|', '!', ',', ';', ':', '/', '"', '\'', '`', '[', ']', '{', '}', '(', ')', '“', '”', '‘', '’':
		return true
	}
	return unicode.IsSpace(char) || char >= boxDrawingFirst && char <= boxDrawingLast
}

// census counts a text's cells, and its characters that are neither cells nor spacing.
func census(text []byte) (cells, strays int) {
	for _, char := range string(text) {
		switch {
		case isCell(char):
			cells++
		case !isSpacing(char):
			strays++
		}
	}
	return cells, strays
}

// exactGrid reads 81 cells with nothing between or round them. Nearly all input is that.
func exactGrid(text []byte, grid *sudoku.Grid) bool {
	if len(text) != sudoku.Cells {
		return false
	}
	if digitsAndDots((*[sudoku.Cells]byte)(text), grid) {
		return true
	}
	var all uint8
	for i, char := range text {
		grid[i] = cellOf[char]
		all |= cellOf[char]
	}
	return all != notCell
}

// eachByte, times a byte, is a word with eight of it.
const eachByte = 0x01010101_01010101

// digitsAndDots is exactGrid for the usual blanks, eight cells at a time.
func digitsAndDots(text *[sudoku.Cells]byte, grid *sudoku.Grid) bool {
	var faults uint64
	for at := 0; at < sudoku.Cells-1; at += 8 {
		// A digit becomes its value, and a dot 0x1e, the only right byte with bit 4 set.
		cells := binary.LittleEndian.Uint64(text[at:]) ^ '0'*eachByte
		dots := cells >> 4 & eachByte
		cells ^= dots * ('.' ^ '0')
		faults |= cells&(dots*0xff) | (cells|(cells+6*eachByte))&(0xf0*eachByte)
		binary.LittleEndian.PutUint64(grid[at:], cells)
	}
	grid[sudoku.Cells-1] = cellOf[text[sudoku.Cells-1]]
	return faults == 0 && grid[sudoku.Cells-1] != notCell
}

// readCells reads a text of cells and spacing.
func readCells(text []byte) (cells []uint8, err error) {
	for _, char := range string(text) {
		switch {
		case isCell(char):
			cells = append(cells, cellOf[char])
		case !isSpacing(char):
			return nil, malformed("%q after %s is neither a digit nor a blank (. 0 _ * x)", char, plural(len(cells), "cell"))
		}
	}
	return cells, nil
}

var roundedNumber = regexp.MustCompile(`\d[.,]?\d*[eE]\+[4-8]\d\b`)

var errRounded = malformed("a spreadsheet has rounded the puzzle to a number; format its column as text, or write blanks as dots")

// readGrid reads a text that should be one whole grid.
func readGrid(text []byte) (grid sudoku.Grid, err error) {
	if exactGrid(text, &grid) {
		return grid, nil
	}
	if roundedNumber.Match(text) {
		return sudoku.Grid{}, errRounded
	}
	cells, err := readCells(text)
	if err != nil {
		return sudoku.Grid{}, err
	}
	return gridOf(cells)
}

func gridOf(cells []uint8) (sudoku.Grid, error) {
	if len(cells) != sudoku.Cells {
		return sudoku.Grid{}, wrongLength(len(cells))
	}
	return sudoku.Grid(cells), nil
}

func wrongLength(cells int) error {
	return malformed("the puzzle has %s, not 81", plural(cells, "cell"))
}

// formattedDigit is a digit as a column of numbers may show it: 6.0, 6,00 or 6.00E+00.
var formattedDigit = regexp.MustCompile(`^\d([.,]0+)?([eE]\+?0+)?$`)

// readField reads a spreadsheet's cell or a JSON value, which may be empty.
func readField(text []byte) (cell uint8, err error) {
	text = bytes.TrimSpace(text)
	switch {
	case len(text) == 0:
		return 0, nil
	case cellOf[text[0]] != notCell && (len(text) == 1 || formattedDigit.Match(text)):
		return cellOf[text[0]], nil
	default:
		return 0, malformed("%s is neither a digit nor a blank", quote(text))
	}
}
