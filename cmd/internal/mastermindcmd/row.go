package mastermindcmd

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/parlor/parlor/internal/engine/mastermind"
)

// parseRow reads a line of words in lower case: a reply, after the guess unless that was the
// suggested one. The guess may be one word, or a word for each peg.
func parseRow(shape mastermind.Shape, line string, suggested mastermind.Code) (mastermind.Row, error) {
	feedback, before, ok := cutFeedback(wordsOf(line), shape.Pegs)
	if !ok {
		return mastermind.Row{}, fmt.Errorf(`%q is not a row: give a reply such as "1 2" or "XOO-", after the guess if it was your own`, line)
	}
	if len(before) == 0 {
		return mastermind.Row{Guess: suggested, Feedback: feedback}, nil
	}
	guess, err := shape.ParseCode(strings.Join(before, ""))
	return mastermind.Row{Guess: guess, Feedback: feedback}, err
}

// wordsOf splits a line at spaces and punctuation.
func wordsOf(line string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(line, "->", " "), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`,;:|"/()[]=`, r)
	})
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
