package textfile

import (
	"encoding/csv"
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
