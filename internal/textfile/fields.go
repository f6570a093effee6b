package textfile

import (
	"encoding/csv"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// Delimiter returns the tab, semicolon, comma or bar of which a line has most.
func Delimiter(line string) string {
	return slices.MaxFunc([]string{"\t", ";", ",", "|"}, func(a, b string) int { return strings.Count(line, a) - strings.Count(line, b) })
}

// Fields splits one line of CSV. A quote out of place is an ordinary character.
func Fields(line, delimiter string) []string {
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = rune(delimiter[0]), true, delimiter != "\t"
		if fields, err := reader.Read(); err == nil {
			return fields
		}
	}
	return strings.Split(line, delimiter)
}

// failedFormula is what a spreadsheet writes in place of a value, such as #REF! or #N/A.
var failedFormula = regexp.MustCompile(`(?i)^#(n/a|name\?|(ref|value|num|null|div/0)!)`)

// IsComment reports whether a line starts with # or //, or is the fence of a Markdown code block.
func IsComment(line string) bool {
	line = strings.TrimSpace(line)
	// Three backquotes with data after them only quote it.
	fence := strings.HasPrefix(line, "```") && !strings.ContainsAny(line, ".-0123456789")
	return fence || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "#") && !failedFormula.MatchString(line)
}

// Entries returns the lines of a file with one item a line, made Plain and without the space round
// them. It skips blank lines, a spreadsheet's empty rows and comments.
func Entries(r io.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for line := range Lines(NewReader(r)) {
			text := strings.TrimSpace(Plain(string(line.Text)))
			if line.Err == nil && (strings.Trim(text, ",;") == "" || IsComment(text)) {
				continue
			}
			if line.Text = []byte(text); !yield(line) {
				return
			}
		}
	}
}
