package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	pb "github.com/parlor/parlor/proto/parlor/mastermind/v1"
)

// rowsOnScreen keeps a long game within a terminal of 24 lines.
const rowsOnScreen = 12

func (m *mastermind) help() console.Help {
	repeats := "A digit or color may repeat, in the code and in a guess, but each peg of the code is counted only once: " +
		"if the code is 1122, then 1111 gets XX--, 2211 gets OOOO and 1213 gets XOO-."
	if !m.game.GetDuplicates() {
		repeats = "In this game no digit or color repeats, in the code or in a guess."
	}
	return console.Help{
		Rules: "Find the secret code before the rows run out. Beside each guess, an X counts a peg that is right and in the " +
			"right place, an O one that is right but in the wrong place, and a - any other. They do not say which pegs. " +
			repeats + " A hint shows one peg, and costs score.",
		Entries: "Type a code to guess it. X is a right peg in its place, O one out of place.",
		Keys:    "type or use arrows, enter submits, backspace removes, x clears, tab colors",
	}
}

func (m *mastermind) frame() console.Frame {
	game := m.game
	frame := console.Frame{Title: fmt.Sprintf("Mastermind, %d pegs of %d", game.GetPegs(), game.GetColors()), Board: m.board()}
	if !game.GetDuplicates() {
		frame.Title += ", no duplicates"
	}
	shape := fmt.Sprintf("%d of %s", game.GetPegs(), m.palette.choices())
	switch {
	case m.over() && len(game.GetSecret()) > 0:
		var names []string
		for _, value := range game.GetSecret() {
			names = append(names, m.palette.name(value))
		}
		frame.Status = "The code was " + strings.Join(names, " ") + ". "
	case m.over():
	case game.GetAwaitingSecret():
		frame.Status = m.ask("set the secret, " + shape)
	default:
		frame.Status = m.ask("guess " + shape + "; " + count(game.GetGuessesLeft(), "guess", "guesses") + " left")
	}
	return frame
}

func (m *mastermind) board() string {
	setting := m.hasCursor() && m.game.GetAwaitingSecret() && m.mine(m.turn())
	lines := []string{"code " + m.drawCode(m.knownSecret(), "?", false)}
	if setting {
		lines[0] = "code " + m.drawCode(m.row, "?", true)
	}
	if m.Pen.Screen {
		lines = append(lines, "")
	}

	guesses := m.game.GetGuesses()
	first, end := 0, len(guesses)
	if m.hasCursor() {
		end = min(int(m.game.GetMaxGuesses()), max(end+1, rowsOnScreen))
	}
	if m.Pen.Screen {
		first = max(end-rowsOnScreen, 0)
	}
	for i := first; i < end; i++ {
		line := fmt.Sprintf("%4d ", i+1)
		switch {
		case i < len(guesses):
			line += m.drawGuess(guesses[i])
		case i == len(guesses) && !m.game.GetAwaitingSecret():
			line += m.drawCode(m.row, ".", true)
		default:
			line += m.drawCode(slices.Repeat([]int32{noPeg}, len(m.row)), ".", false)
		}
		lines = append(lines, line)
	}
	if m.palette.colored && !m.over() {
		lines = append(append(lines, ""), m.legend()...)
	}
	return strings.Join(lines, "\n")
}

// knownSecret hides a maker's code from a breaker at the same screen.
func (m *mastermind) knownSecret() []int32 {
	if secret := m.game.GetSecret(); len(secret) > 0 && (m.over() || !m.mine(1)) {
		return secret
	}
	known := slices.Repeat([]int32{noPeg}, len(m.row))
	for _, hint := range m.game.GetHints() {
		known[hint.GetIndex()] = hint.GetDigit()
	}
	return known
}

func (m *mastermind) drawGuess(guess *pb.Guess) string {
	line := m.drawCode(guess.GetCode(), "", false) + "  " + m.Pen.Paint(guess.GetPattern(), console.Style{Bold: true})
	if m.twoSeats() {
		line += "  " + m.Pen.Paint(m.holder(guess.GetSeat()), console.Style{Faint: true})
	}
	return line
}

func (m *mastermind) drawCode(code []int32, blank string, withCursor bool) string {
	cells := make([]string, len(code))
	for i, value := range code {
		left, right := m.cursor.brackets(i, withCursor)
		if value == noPeg {
			cells[i] = m.Pen.Paint(left+blank+right, console.Style{Faint: left == " "})
		} else {
			cells[i] = m.Pen.Paint(left+m.palette.symbol(value)+right, pegStyle(m.pegs[value]))
		}
	}
	return strings.Join(cells, " ")
}

func pegStyle(p peg) console.Style { return console.Style{Ink: p.ink, Paper: p.paper, Bold: true} }

func (m *mastermind) legend() (lines []string) {
	const perLine = 6
	for chunk := range slices.Chunk(m.palette.pegs, perLine) {
		line := ""
		for _, peg := range chunk {
			line += fmt.Sprintf("%1s%s%-8s", peg.number(), m.Pen.Paint(" "+peg.letter+" ", pegStyle(peg)), " "+peg.name)
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}
