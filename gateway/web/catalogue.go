package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A catalogue holds every line that a player reads, in one language, by keys such as "result.solved".
type catalogue struct {
	// Tag is the language's, such as "de", and Name what it calls itself.
	Tag, Name string
	lines     map[string]line
}

// A line maps the plural forms of a language to its text. Most lines have only the form anyCount, and are written
// in JSON as a plain string.
type line map[string]string

const anyCount = "other"

// pluralForms are those of the browser's Intl.PluralRules, which chooses among them.
var pluralForms = []string{"zero", "one", "two", "few", "many", anyCount}

func (l *line) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*l = line{anyCount: text}
		return nil
	}
	if err := json.Unmarshal(data, (*map[string]string)(l)); err != nil {
		return fmt.Errorf("a line is a text, or a text for each plural form, not %s", data)
	}
	return nil
}

func (l line) MarshalJSON() ([]byte, error) {
	if len(l) == 1 {
		return json.Marshal(l[anyCount])
	}
	return json.Marshal(map[string]string(l))
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// checkLines refuses what would otherwise go unnoticed until a player met it.
func checkLines(lines, english map[string]line) error {
	var faults []error
	for _, key := range slices.Sorted(maps.Keys(lines)) {
		original, known := english[key]
		if !known {
			faults = append(faults, fmt.Errorf("no line is called %q", key))
			continue
		}
		if _, ok := lines[key][anyCount]; !ok {
			faults = append(faults, fmt.Errorf("%q needs the plural form %q", key, anyCount))
		}
		for form, text := range lines[key] {
			if !slices.Contains(pluralForms, form) {
				faults = append(faults, fmt.Errorf("%q has the form %q, which is none of %v", key, form, pluralForms))
			}
			for _, name := range placeholder.FindAllString(text, -1) {
				if !strings.Contains(original[anyCount], name) {
					faults = append(faults, fmt.Errorf("%q has no value for %s; in English it is %q", key, name, original[anyCount]))
				}
			}
		}
	}
	return errors.Join(faults...)
}

// text is a line for a template. A number after the key fills the line's {count}.
func (c *catalogue) text(key string, count ...int) (string, error) {
	found, ok := c.lines[key]
	if !ok {
		return "", fmt.Errorf("no line is called %q", key)
	}
	if len(count) > 0 {
		return strings.ReplaceAll(found[anyCount], "{count}", fmt.Sprint(count[0])), nil
	}
	return found[anyCount], nil
}

var starred = regexp.MustCompile(`\*([^*]+)\*`)

// richText is a line with its *starred words* in bold. Nothing else in a line is markup.
func (c *catalogue) richText(key string) (template.HTML, error) {
	text, err := c.text(key)
	return template.HTML(starred.ReplaceAllString(template.HTMLEscapeString(text), "<b>$1</b>")), err
}

// quotedKey finds "result.solved" in a script, and the fixed start of `level.${level}`.
var quotedKey = regexp.MustCompile("[\"`]([a-z][\\w-]*\\.[\\w.-]*)(?:\"|\\$\\{)")

// linesNamedIn keeps a page light: it returns only the lines whose key, or the start of whose key, the scripts quote.
func (c *catalogue) linesNamedIn(scripts []byte) map[string]line {
	named := map[string]line{}
	for _, match := range quotedKey.FindAllSubmatch(scripts, -1) {
		quoted := strings.TrimSuffix(string(match[1]), ".")
		for key, found := range c.lines {
			if key == quoted || strings.HasPrefix(key, quoted+".") {
				named[key] = found
			}
		}
	}
	return named
}
