package web

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"
)

// languages are those that a site offers. English is first, and fills the gaps in all the others.
type languages struct {
	all     []*catalogue
	matcher language.Matcher
}

// loadLanguages reads lines/<language>/*.json, and lays a site's own <language>.json over them.
func loadLanguages(own fs.FS) (*languages, error) {
	shipped, err := readLines(embedded, "lines/*/*.json", func(name string) string { return path.Base(path.Dir(name)) })
	if err != nil {
		return nil, err
	}
	changed := map[language.Tag]map[string]line{}
	if own != nil {
		// Glob takes a folder that cannot be read for an empty one.
		if _, err := fs.ReadDir(own, "."); err != nil {
			return nil, err
		}
		if changed, err = readLines(own, "*.json", func(name string) string { return strings.TrimSuffix(name, ".json") }); err != nil {
			return nil, err
		}
	}

	english := shipped[language.English]
	tags := slices.AppendSeq(slices.Collect(maps.Keys(shipped)), maps.Keys(changed))
	tags = slices.DeleteFunc(tags, func(tag language.Tag) bool { return tag == language.English })
	slices.SortFunc(tags, func(a, b language.Tag) int { return strings.Compare(a.String(), b.String()) })
	tags = append([]language.Tag{language.English}, slices.Compact(tags)...)

	l := &languages{matcher: language.NewMatcher(tags)}
	for _, tag := range tags {
		if err := checkLines(changed[tag], english); err != nil {
			return nil, fmt.Errorf("%s.json: %w", tag, err)
		}
		// A regional language such as de-CH starts from the whole of its base language.
		base, _ := tag.Base()
		lines := map[string]line{}
		for _, layer := range []language.Tag{language.English, language.Make(base.String()), tag} {
			maps.Copy(lines, shipped[layer])
			maps.Copy(lines, changed[layer])
		}
		name := tag.String()
		for _, layer := range []map[string]line{shipped[tag], changed[tag]} {
			if given, ok := layer["language.name"]; ok {
				name = given[anyCount]
			}
		}
		l.all = append(l.all, &catalogue{Tag: tag.String(), Name: name, lines: lines})
	}
	return l, nil
}

func readLines(source fs.FS, pattern string, tagOf func(name string) string) (map[language.Tag]map[string]line, error) {
	names, err := fs.Glob(source, pattern)
	if err != nil {
		return nil, err
	}
	found := map[language.Tag]map[string]line{}
	for _, name := range names {
		tag, err := language.Parse(tagOf(name))
		if err != nil {
			return nil, fmt.Errorf("%s is not named for a language, as fr.json and pt-BR.json are", name)
		}
		lines := found[tag]
		if err := readJSON(source, name, &lines); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		found[tag] = lines
	}
	return found, nil
}

func readJSON(source fs.FS, name string, into any) error {
	saved, err := fs.ReadFile(source, name)
	if err != nil {
		return err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), saved)
	if err != nil {
		return fmt.Errorf("save it as UTF-8: %w", err)
	}
	return json.Unmarshal(text, into)
}

// closest takes a tag such as "de-AT", or a whole Accept-Language header.
func (l *languages) closest(wanted string) *catalogue {
	_, index := language.MatchStrings(l.matcher, wanted)
	return l.all[index]
}
