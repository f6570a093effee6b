package referee

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

// HowToAnswer ends every game's rules. It shows no real move, which a model could echo.
const HowToAnswer = `Give exactly one move. If you write more, end with "Final Answer: <move>".`

var (
	// finalAnswer matches the ways in which models are told to mark their answer, with the answer.
	finalAnswer = regexp.MustCompile(`(?is)final answer[\s*_]*(?::|is\b)[\s*_:]*[^\n]*|\\boxed\{[^\n]*\}|<(?:answer|move)>.*?</(?:answer|move)>`)
	bracketed   = regexp.MustCompile(`\[[^\[\]]*\]`)
	// clauseStart matches what ends a sentence, or announces the move within one.
	clauseStart = regexp.MustCompile(`(?i)[.!?]\s|\n|\b(?:answer|my move|my guess)[\s*_]*(?::|is\b)`)
	// alternative matches what stands between two moves of which neither is the conclusion.
	alternative = regexp.MustCompile(`(?i)^[^\pL]*$|^[^\pL]*(?:or|and|then)\b|[.!?\n]\s*(?:or|alternatively)\b[^.!?\n]*$`)
	// denial matches a text that ends within a clause that rules something out.
	denial = regexp.MustCompile(`(?i)(?:\bnot|\bcannot|n['’]t|\bnever|\bavoid)\b[^,.;:!?\n]*$`)
	word   = regexp.MustCompile(`\pL`)
	number = regexp.MustCompile(`(?:\B-)?\b\d+(?:\.\d+)?\b`)
)

// FindNumbers is FindMoves for a game whose moves are numbers.
func FindNumbers(text string) [][]int { return number.FindAllStringIndex(text, -1) }

// Read finds the one move in a text that a person or a model wrote: a move alone, a marked answer, or
// the move with which the text ends. Where that leaves a choice, it refuses and does not guess.
func Read(game Game, text string) (Move, error) {
	if end := strings.LastIndex(text, "</think>"); end >= 0 {
		text = text[end+len("</think>"):]
	}
	text = strings.TrimSpace(text)
	move, err := game.ParseMove(text)
	if err == nil {
		return move, nil
	}
	mentions := game.FindMoves(text)
	if len(mentions) == 0 && text != "" && !strings.ContainsAny(text, " \n") {
		return nil, err // the game knows best what is wrong with a single word
	}
	meant := conclusion(text, mentions)
	if len(meant) == 0 {
		return nil, refusal.Invalid("MOVE_UNREADABLE", "the text does not end with a move. %s", HowToAnswer)
	}
	move = nil
	for _, at := range meant {
		next, err := game.ParseMove(text[at[0]:at[1]])
		if err != nil {
			return nil, err
		}
		if move != nil && move.String() != next.String() {
			return nil, refusal.Invalid("MOVE_AMBIGUOUS", "the text names both %v and %v. %s", move, next, HowToAnswer)
		}
		move = next
	}
	return move, nil
}

// conclusion returns those mentions of moves that may be what a text settles on.
func conclusion(text string, mentions [][]int) [][]int {
	if marks := finalAnswer.FindAllStringIndex(text, -1); len(marks) > 0 {
		return startingIn(marks, mentions)
	}
	inBrackets := startingIn(bracketed.FindAllStringIndex(text, -1), mentions)
	if len(mentions) == 0 {
		return nil
	}
	last := mentions[len(mentions)-1]
	switch endsWithMove := !word.MatchString(text[last[1]:]); {
	case len(inBrackets) > 0 && (!endsWithMove || slices.Equal(last, inBrackets[len(inBrackets)-1])):
		return inBrackets
	case denial.MatchString(text[:last[0]]):
		return nil
	case endsWithMove:
		return append(inBrackets, lastClause(text, mentions)...)
	default:
		return mentions
	}
}

// lastClause returns the mentions in the clause of the last one, and those to which they are alternatives.
func lastClause(text string, mentions [][]int) [][]int {
	first := len(mentions) - 1
	for ; first > 0; first-- {
		between := text[mentions[first-1][1]:mentions[first][0]]
		if clauseStart.MatchString(between) && !alternative.MatchString(between) {
			break
		}
	}
	return mentions[first:]
}

// startingIn returns the mentions that begin within one of the regions. Both are in the text's order.
func startingIn(regions, mentions [][]int) (inside [][]int) {
	for _, at := range mentions {
		for len(regions) > 0 && regions[0][1] <= at[0] {
			regions = regions[1:]
		}
		if len(regions) > 0 && regions[0][0] <= at[0] {
			inside = append(inside, at)
		}
	}
	return inside
}
