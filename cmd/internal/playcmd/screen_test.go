//go:build unix

package playcmd

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestConnect4OnATerminal(t *testing.T) {
	term := newHouse(t).onTerminal("connect4")
	term.await("B to move", "q quit")
	assert.True(t, term.colored())
	assert.True(t, term.painted(10, 5), "the frame above the top row")
	term.press("9", `"9" is not a column`)
	term.press("?", "Four in a line")
	term.press(" ", "B to move")
	term.press("4\r", "(B)", "R to move") // the Enter after a number drops no second disc
	term.press("\r"+right+"\r"+down+right+"  "+right+right+left+"\r", "R R R . . . . *B* *B* *B* *B*", "B wins.", "play again? y/n")
	term.press("x", "Please answer y or n.")
	term.press("y\r1", "(B) . . . . . .", "R to move")
	term.press("\x12", "B wins by resignation.")
	term.leave("n", "B wins by resignation.")
}

func TestAWideBoardTakesColumnsOfTwoDigits(t *testing.T) {
	term := newHouse(t).onTerminal("connect4 --columns 11", "NO_COLOR=yes")
	term.await("B to move")
	term.press("11\r1\r10\r", "| R . . . . . . . . (B) B |")
	assert.False(t, term.colored())
	term.leave("\x03", "The game is kept")
}

func TestAGameGoesOnOverARestartOfTheServer(t *testing.T) {
	h := newHouse(t)
	term := h.onTerminal("connect4 --bot classic --moves 121212")
	term.await("B (you) to move")
	require.NoError(t, h.Stop())
	term.press("1", "Waiting for R (the bot)")
	h.Restart()
	term.await("B (you) wins.")
	term.leave("q", "B (you) wins.")
}

func TestMastermindOnATerminal(t *testing.T) {
	h := newHouse(t)
	term := h.onTerminal("mastermind --seed 1")
	term.await("1 [.] . . .", "10 guesses left")
	term.press("9", `"9" is not a peg here`)
	term.press("7654", "1 7 6 5 [4]")
	term.press(backspace+del, "1 7 6 [.] .")
	term.press(escape, "1 7 [.] . .")
	term.press("\r", "A code has 4 pegs, not 1.")
	term.press(up+up+right+down, "1 7 1 [7] .")
	term.press("x", "1 [.] . . .")
	term.press(spell(h.secret(1), "01234567")+"\r", "XXXX", "Solved!", "play again? y/n")

	term.press("y\t", "0 b blue", "7 o orange")
	term.press("0r2G", "1 b r y [g]")
	term.press("x"+spell(h.secret(2), "brygpwio")+";", "XXXX", "Solved!")
	term.leave("n", "Solved!")
}

func TestTabNeverRenumbersAPegOrAHint(t *testing.T) {
	h := newHouse(t)
	first := h.secret(1)[:1]
	for flag, digits := range map[string]string{"": "01234567", "--colored": "12345678"} {
		term := h.onTerminal("mastermind --seed 1 " + flag)
		term.await("10 guesses left")
		term.press("h", "Hint: peg 1 is")
		if flag == "" {
			term.press("\t")
		}
		term.press(digits[:3], "code "+spell(first, "brygpwio")+" ?", "1 b r y [.]", digits[:1]+" b blue", digits[7:]+" o orange")
		term.press("\t", "code "+spell(first, digits)+" ?", fmt.Sprintf("1 %c %c %c [.]", digits[0], digits[1], digits[2]), "of "+digits[:1]+"-"+digits[7:])
		term.leave("q")
	}
}

func TestASeekerOnATerminalIsPairedOrTakesTheBot(t *testing.T) {
	h := newHouse(t)
	term := h.onTerminal("connect4 --seek --bot-after 0s --bot classic")
	term.await("press b to play a bot")
	bob := h.friend().start("connect4 --seek --name Bob", "resign", "n")
	term.await("against Bob", "B (you) to move", "s left)")
	term.press("4", "B (you) wins by resignation")
	bob()

	term.press("y", "press b to play a bot")
	term.press("b", "against the classic bot", "B (you) to move")
	term.leave("q", "The game is kept")
}

// walk returns the arrow keys from one index of a grid to another.
func walk(from, to, columns int) string {
	rows, across := to/columns-from/columns, to%columns-from%columns
	return strings.Repeat(down, max(rows, 0)) + strings.Repeat(up, max(-rows, 0)) +
		strings.Repeat(right, max(across, 0)) + strings.Repeat(left, max(-across, 0))
}

func TestMemoryOnATerminal(t *testing.T) {
	h := newHouse(t)
	p, at := h.pairs(5), 0
	turn := func(indexes ...int) (keys string) {
		for _, index := range indexes {
			keys, at = keys+walk(at, index, 3)+" ", index
		}
		return keys
	}
	term := h.onTerminal("memory --rows 2 --columns 3 --seed 5 --reveal-delay 300ms")
	term.await("1[ ## ] ## ## 2 ## ## ##", "Moves: 0")
	term.press(turn(p[0][0], p[1][0]), "No pair.", "Moves: 1", "Turn a card")
	term.press(turn(p[0]...), "A pair!", "Pairs: 1 of 3", "Turn a card")
	term.press(turn(p[1]...), "Pairs: 2 of 3", "Turn a card")
	term.press(turn(p[2]...), "Moves: 4", "Solved!", "play again? y/n")
	term.leave("n", "Solved!")

	at, term = 0, h.onTerminal("memory --rows 2 --columns 3 --seed 5 --reveal-delay 10s")
	term.await("Moves: 0")
	// During the reveal the cursor moves, and turns nothing.
	term.press(turn(p[0][0], p[1][0], p[2][0], p[2][1])+"z", "Look well", "[ ## ]", "Moves: 1", `"z" does nothing`)
	term.leave("q", "The game is kept")
}

func TestAMemoryBotsTurnsArriveOnTheirOwn(t *testing.T) {
	term := newHouse(t).onTerminal("memory --rows 2 --columns 2 --bot perfect --bot-first --seed 4 --reveal-delay 300ms")
	term.await("The bot finds a pair.", "The bot wins.", "play again? y/n")
	term.leave("n", "The bot wins.")
}

func TestSudokuOnATerminal(t *testing.T) {
	h := newHouse(t)
	game := h.easySudoku(3)
	var keys []string
	at := 0
	for index, given := range game.GetProblem() {
		if given == 0 {
			keys, at = append(keys, fmt.Sprint(walk(at, index, 9), game.GetAnswer()[index])), index
		}
	}
	toFill := func(n int) string { return fmt.Sprintf(" %d cells to fill", len(keys)-n) }

	term := h.onTerminal("sudoku --difficulty easy --seed 3")
	term.await(toFill(0))
	term.press(keys[0], toFill(1))
	term.press(backspace, toFill(0))
	term.press("u", toFill(1))
	term.press(strings.Join(keys[1:len(keys)-1], ""), " 1 cell to fill")
	term.press("h", "Hint:", "[.]", "q quit")
	term.press(fmt.Sprint(game.GetAnswer()[at]), "Solved!", "play again? y/n")
	term.leave("n", "Solved!")
}

func TestATerminalCanHavePlainLines(t *testing.T) {
	term := newHouse(t).onTerminal("connect4 --moves 121212", "TERM=dumb")
	term.await("B to move, column 1-7 >")
	term.press("1\r", "column 1-7 > 1 1 2 3", "B wins. play again? y/n")
	assert.False(t, term.colored())
	term.leave("\x03", "play again? y/n")
}
