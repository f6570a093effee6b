package mastermindcmd

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/parlor/parlor/internal/engine/mastermind"
)

// parseRow reads a line in lower case: a reply, after the guess unless that was the suggested one.
// The guess may be one word, or a word for each peg.
func parseRow(shape mastermind.Shape, line string, suggested mastermind.Code) (mastermind.Row, error) {
	words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;:|"`, r) })
	feedback, before, ok := cutFeedback(words, shape.Pegs)
	if !ok {
		return mastermind.Row{}, fmt.Errorf(`%q is not a row: give a reply such as "1 2" or "XOO-", after the guess if it was your own`, line)
	}
	if len(before) == 0 {
		return mastermind.Row{Guess: suggested, Feedback: feedback}, nil
	}
	guess, err := shape.ParseCode(strings.Join(before, ""))
	return mastermind.Row{Guess: guess, Feedback: feedback}, err
}

// cutFeedback takes a pattern or two counts off the end of the words.
func cutFeedback(words []string, pegs int) (f mastermind.Feedback, before []string, ok bool) {
	n := len(words)
	if n >= 1 && len(words[n-1]) <= pegs && strings.Trim(words[n-1], "xobw-.") == "" {
		pattern := words[n-1]
		f.Exact = strings.Count(pattern, "x") + strings.Count(pattern, "b")
		f.Partial = strings.Count(pattern, "o") + strings.Count(pattern, "w")
		return f, words[:n-1], true
	}
	if n < 2 || len(words[n-2]) > 1 {
		return f, nil, false
	}
	exact, badExact := strconv.Atoi(words[n-2])
	partial, badPartial := strconv.Atoi(words[n-1])
	return mastermind.Feedback{Exact: exact, Partial: partial}, words[:n-2], badExact == nil && badPartial == nil
}
