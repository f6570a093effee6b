package textfile

import (
	"encoding/binary"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var typeset = strings.NewReplacer(
	"–", "-", "—", "-", "−", "-", "·", ".", "•", ".", "“", `"`, "”", `"`, "‘", "'", "’", "'", "│", "|", "┃", "|", "║", "|",
)

// Plain undoes what word processors do to a line: an ellipsis for three dots, long dashes and
// bars, curly quotes, wide digits, and spaces that do not break or cannot be seen. It also drops the
// character with which DOS ended a file.
func Plain(line string) string {
	line = strings.TrimSuffix(line, "\x1a")
	if isASCII(line) {
		return line
	}
	return strings.Map(func(char rune) rune {
		if unicode.Is(unicode.Cf, char) {
			return -1
		}
		return char
	}, typeset.Replace(norm.NFKC.String(line)))
}

// isASCII looks at eight bytes at a time, since it sees every line of a large file.
func isASCII(text string) bool {
	var all uint64
	for ; len(text) >= 8; text = text[8:] {
		all |= binary.LittleEndian.Uint64([]byte(text[:8]))
	}
	for i := range len(text) {
		all |= uint64(text[i])
	}
	return all&0x80808080_80808080 == 0
}
