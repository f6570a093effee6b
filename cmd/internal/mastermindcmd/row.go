package mastermindcmd

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/parlor/parlor/cmd/internal/pegcolor"
	"github.com/parlor/parlor/internal/engine/mastermind"
)

// parseRow reads a line of words in lower case: a reply, after the guess unless that was the
// suggested one. The guess may be one word, or a word for each peg.
func parseRow(shape mastermind.Shape, colors palette, line string, suggested mastermind.Code) (mastermind.Row, error) {
	feedback, before, ok := cutFeedback(wordsOf(line), shape.Pegs)
	if !ok {
		return mastermind.Row{}, fmt.Errorf(`%q is not a row: give a reply such as "1 2" or "XOO-", after the guess if it was your own`, line)
	}
	if colors.lettersFirst && len(before) == 0 && strings.ContainsAny(line, "bw") && feedback.Exact+feedback.Partial == shape.Pegs {
		return mastermind.Row{}, fmt.Errorf("%q could be a guess with no reply; write a reply with X and O, or as two counts", line)
	}
	if len(before) == 0 {
		return mastermind.Row{Guess: suggested, Feedback: feedback}, nil
	}
	guess, err := colors.read(shape, strings.ToLower(strings.Join(before, "")))
	return mastermind.Row{Guess: guess, Feedback: feedback}, err
}

// plainMarks writes the pins of a shared game as a pattern. Some keyboards put a selector after each emoji.
var plainMarks = strings.NewReplacer("⚫", "x", "⚪", "o", "➖", "-", "\ufe0f", "", "->", " ")

// shareHeading matches the two lines above the rows of a shared game, whichever site's it is, and a link below them.
var shareHeading = regexp.MustCompile(`^.+ mastermind\b|^https?://|^(\d+|x)/\d+, [\dhm]+s\b`)

// wordsOf splits a line at spaces and punctuation, and shortens the names of colors to their letters.
func wordsOf(line string) []string {
	words := strings.FieldsFunc(plainMarks.Replace(line), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`,;:|"'/()[]=`, r)
	})
	// In upper case, the letter of a name cannot pass for one of the pins b, w and o.
	for i, word := range words {
		if color := slices.Index(pegcolor.Names[:], word); color >= 0 {
			words[i] = strings.ToUpper(pegcolor.Letters[color : color+1])
		}
	}
	return words
}

// cutFeedback takes a pattern or two counts off the end of the words.
func cutFeedback(words []string, pegs int) (f mastermind.Feedback, before []string, ok bool) {
	n := len(words)
	if n == 0 {
		return f, nil, false
	}
	// A pattern may be spaced out too, but b is also a color: it must leave a whole guess, or none.
	for cut := n - 1; cut >= 0; cut-- {
		guess := strings.Join(words[:cut], "")
		if f, ok := parsePattern(strings.Join(words[cut:], ""), pegs); ok && (len(guess) == pegs || cut == 0) {
			return f, words[:cut], true
		}
	}
	if f, ok := parsePattern(words[n-1], pegs); ok {
		return f, words[:n-1], true // the error is in the guess
	}
	if n < 2 || len(words[n-2]) > 1 {
		return f, nil, false
	}
	exact, badExact := strconv.Atoi(words[n-2])
	partial, badPartial := strconv.Atoi(words[n-1])
	return mastermind.Feedback{Exact: exact, Partial: partial}, words[:n-2], badExact == nil && badPartial == nil
}

func parsePattern(pattern string, pegs int) (f mastermind.Feedback, ok bool) {
	f.Exact = strings.Count(pattern, "x") + strings.Count(pattern, "b")
	f.Partial = strings.Count(pattern, "o") + strings.Count(pattern, "w")
	return f, len(pattern) <= pegs && strings.Trim(pattern, "xobw-.") == ""
}
