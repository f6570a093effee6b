package mastermind

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/engine/referee"
)

// A code is written in one word, or with spaces or commas between its pegs. The letters count only where
// they are colors, since "a" is also a word.
var (
	digitCode     = regexp.MustCompile(`\b\d{2,}\b|\b\d(?:[ ,]+\d\b)+`)
	letterCode    = regexp.MustCompile(`(?i)\b[\dab]{2,}\b|\b[\dab](?:[ ,]+[\dab]\b)+`)
	pegSeparators = strings.NewReplacer(" ", "", ",", "")
)

// ParseMove takes a code as the secret while the game awaits one, and otherwise as a guess.
func (g *Game) ParseMove(text string) (referee.Move, error) {
	if at := g.codeForm().FindStringIndex(text); at != nil && at[1]-at[0] == len(text) {
		text = pegSeparators.Replace(text)
	}
	code, err := g.Settings().ParseCode(text)
	if g.AwaitingSecret() {
		return Secret{code}, err
	}
	return code, err
}

func (g *Game) codeForm() *regexp.Regexp {
	if g.Colors > 10 {
		return letterCode
	}
	return digitCode
}

func (g *Game) FindMoves(text string) [][]int {
	return slices.DeleteFunc(g.codeForm().FindAllStringIndex(text, -1), func(at []int) bool {
		return len(pegSeparators.Replace(text[at[0]:at[1]])) != g.Pegs
	})
}

var modeRules = map[Mode]string{
	Solo:      "You win by guessing the code within %d guesses.",
	Duel:      "Two seats guess in turn and see all the feedback. The first to guess the code wins; after %d guesses in all it is a draw.",
	Codemaker: "Seat 0 sets the code with its one move. Seat 1 wins by guessing it within %d guesses, and otherwise seat 0 wins.",
}

func (g *Game) Rules() string {
	repeats := "may repeat"
	if g.NoDuplicates {
		repeats = "may not repeat, in the code or in a guess"
	}
	return fmt.Sprintf("Mastermind. The secret code has %d pegs, each one of the colors %s. Colors %s. A guess is answered with "+
		"an X for each peg of the right color in the right place (exact), and an O for each other peg whose color is among the "+
		"code's remaining pegs (partial). The answer does not say which pegs those are. %s\n"+
		"A move is a code: %d colors in one word, with no spaces.",
		g.Pegs, strings.Join(strings.Split(digits[:g.Colors], ""), " "), repeats, fmt.Sprintf(modeRules[g.Mode], g.MaxGuesses), g.Pegs)
}

func (g *Game) showsSecret(seat int) bool {
	return !g.AwaitingSecret() && (g.IsMaker(seat) || g.Status().Over)
}

func (g *Game) Text(seat int) string {
	var text strings.Builder
	if g.AwaitingSecret() {
		text.WriteString("The codemaker has yet to set the secret.\n")
	} else if g.showsSecret(seat) {
		fmt.Fprintf(&text, "Secret: %v\n", g.Secret)
	}
	for i, row := range g.Rows() {
		fmt.Fprintf(&text, "Guess %d: %v %s (%d exact, %d partial)\n", i+1, row.Guess, row.Pattern(g.Pegs), row.Exact, row.Partial)
	}
	fmt.Fprintf(&text, "Guesses left: %d", g.MaxGuesses-len(g.Guesses))
	return text.String()
}

var pinEmoji = strings.NewReplacer("X", "🟢", "O", "🟡", "-", "⚪")

// Compact draws colors as the digits that a player types, and not as colors that would need a legend.
func (g *Game) Compact(seat int) string {
	keycaps := func(code Code) (text string) {
		for _, color := range code {
			if color < 10 {
				text += referee.Keycap(color)
			} else {
				text += [...]string{"🅰️", "🅱️"}[color-10]
			}
		}
		return text
	}
	lines := []string{strings.Repeat("❓", g.Pegs)}
	if g.showsSecret(seat) {
		lines[0] = keycaps(g.Secret)
	}
	lines[0] += fmt.Sprintf(" %d/%d", len(g.Guesses), g.MaxGuesses)
	for _, row := range g.Rows() {
		lines = append(lines, keycaps(row.Guess)+" "+pinEmoji.Replace(row.Pattern(g.Pegs)))
	}
	return strings.Join(lines, "\n")
}
