package auth

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/refusal"
)

const (
	maxUserLength = 256
	// maxMarks is more combining marks than any script puts on one letter. A taller stack is drawn over
	// the lines above and below.
	maxMarks = 6
)

// CheckUser refuses a backend's id for a user unless it can travel in a header unchanged. Every id that
// comes in passes through here, so no seat can go to a user who could never act.
func CheckUser(user string) error {
	var flaw string
	switch {
	case user == "":
		flaw = "is empty"
	case !utf8.ValidString(user):
		flaw = "is not UTF-8"
	case utf8.RuneCountInString(user) > maxUserLength:
		flaw = "is longer"
	case strings.ContainsFunc(user, unicode.IsControl):
		flaw = "holds a control character"
	case strings.Trim(user, " ") != user:
		flaw = "has a space at one end"
	default:
		return nil
	}
	return refusal.Invalid("INVALID_USER",
		"a user's id is 1 to %d characters of UTF-8, with no control character and no space at either end; this one %s", maxUserLength, flaw)
}

// CheckDisplayName refuses a name that would disturb the text around it.
func CheckDisplayName(name string) error {
	switch {
	case strings.ContainsFunc(name, breaksLine):
		return refusal.Invalid("INVALID_NAME", "a display name cannot hold a line break, a tab or another control character")
	case !closesItsDirections(name):
		return refusal.Invalid("INVALID_NAME", "a display name must close each change of text direction that it opens, such as U+202E, and close no other")
	case trimMarks(name) != name:
		return refusal.Invalid("INVALID_NAME", "a display name cannot stack more than %d combining marks on a letter", maxMarks)
	}
	return nil
}

// TidyName returns a name without what CheckDisplayName refuses. Stored names and tokens may be older than that rule.
func TidyName(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' }) {
		return name
	}
	keepDirections := closesItsDirections(name)
	return trimMarks(strings.Map(func(r rune) rune {
		if breaksLine(r) || !keepDirections && changesDirection(r) {
			return -1
		}
		return r
	}, name))
}

// SeatName returns the name for a seat that the caller takes: the one asked for, if they may choose
// their name, and otherwise their own.
func (c Caller) SeatName(asked string) string {
	if c.NameLocked || c.Require(ScopeRename) != nil {
		return c.Name
	}
	return cmp.Or(asked, c.Name)
}

func breaksLine(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }

// Unicode has two families of direction changes, each with its own closing character.
const (
	embeddings, endOfEmbedding = "\u202a\u202b\u202d\u202e", '\u202c'
	isolates, endOfIsolate     = "\u2066\u2067\u2068", '\u2069'
)

func changesDirection(r rune) bool {
	return r == endOfEmbedding || r == endOfIsolate || strings.ContainsRune(embeddings+isolates, r)
}

// closesItsDirections reports whether a name's changes of direction nest like brackets.
func closesItsDirections(name string) bool {
	var awaited []rune
	for _, r := range name {
		switch {
		case strings.ContainsRune(embeddings, r):
			awaited = append(awaited, endOfEmbedding)
		case strings.ContainsRune(isolates, r):
			awaited = append(awaited, endOfIsolate)
		case changesDirection(r):
			if len(awaited) == 0 || awaited[len(awaited)-1] != r {
				return false
			}
			awaited = awaited[:len(awaited)-1]
		}
	}
	return len(awaited) == 0
}

// trimMarks drops the combining marks past maxMarks on each letter. An invisible character between
// marks is no new letter.
func trimMarks(name string) string {
	marks := 0
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Me) {
			if marks++; marks > maxMarks {
				return -1
			}
		} else if !unicode.Is(unicode.Cf, r) {
			marks = 0
		}
		return r
	}, name)
}
