package playcmd

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestConnect4InLines(t *testing.T) {
	h := newHouse(t)
	out := h.play("connect4", "4", "four", "8", "4", "5", "5", "6", "6", "7", "maybe", "Y", "1", "1", "1", "1", "1", "1", "1", "resign", "n", "never read")
	assertInOrder(t, out,
		"B to move, column 1-7 > 4", "| . . . (B) . . . |",
		`R to move, column 1-7 > four "four" is not a column: type a number from 1 to 7. R to move`, `"8" is not a column`,
		"| . . . *B* *B* *B* *B* |", "B wins.", "play again? y/n maybe", "Please answer y or n.", "play again? y/n Y",
		"Column 1 is full. B to move", "R wins by resignation.", "play again? y/n n")
	assert.NotContains(t, out, "never read")
	assert.NotContains(t, out, "\x1b")

	assertInOrder(t, h.play("connect4 --columns 4", strings.Split("1212212134344343", "")...), "It is a draw.")
	assertInOrder(t, h.play("connect4 --columns 11 --moves 11,1,11,1,11,1", "hint", "11"), "Hint: column 11 is best (win in 1 move).", "B wins.")
	assertInOrder(t, h.play("connect4 --bot classic --bot-first --moves 12121", "3"),
		"against the classic bot", "R (you) to move", "B (the bot) plays column 1.", "B (the bot) wins. Your score: 0.")
	assertInOrder(t, h.play("connect4 --daily today", "resign", "y"), "the puzzle of 20", "B (you) to move, and win within", "play again?", "B to move")
}

func TestMastermindInLines(t *testing.T) {
	h := newHouse(t)
	first, second := h.secret(1), h.secret(2)
	near := slices.Clone(first)
	near[0] = (near[0] + 1) % 8
	const digits = "01234567"
	assertInOrder(t, h.play("mastermind --seed 1", "012", "0128", "help", spell(near, digits), "hint", spell(first, digits), "y", spell(second, digits)+";"),
		"Guess 4 of 0-7; 10 guesses left", "A code has 4 pegs, not 3.", `"8" is not a peg here: use 0-7.`, "Find the secret code", "may repeat",
		"XXX-", "9 guesses left", "Hint: peg", "XXXX", "Solved! The code was", "play again? y/n y", "Solved!")

	names := []string{"blue", "red", "yellow", "green", "purple", "brown", "pink", "orange"}
	for _, entry := range []string{
		spell(first, "brygpwio"), spell(first, "12345678"), fmt.Sprint(names[first[0]], ", ", names[first[1]], " ", spell(first[2:], "BRYGPWIO")),
	} {
		assertInOrder(t, h.play("mastermind --seed 1 --colored", entry), "Solved! The code was "+names[first[0]])
	}

	assertInOrder(t, h.play("mastermind --seed 1 --max-guesses 1", spell(near, digits)), "1 guess left", "Not solved.", "Your score: 0.")
	assertInOrder(t, h.play("mastermind --preset bulls-and-cows --colored", "brgr"), "red is repeated")
	assertInOrder(t, h.play("mastermind --codemaker --preset classic --bot perfect", "5043"), "Set the secret", "XXXX the bot", "The bot wins.")
	assertInOrder(t, h.play("mastermind --codemaker --two-players", "7654", "7654"),
		"Player 1: set the secret", "code ? ? ? ? Player 2: guess", "Player 2 wins.")
}

func TestMemoryInLines(t *testing.T) {
	h := newHouse(t)
	const small = "memory --rows 2 --columns 3 --seed 5"
	p := h.pairs(5)
	both := func(pair []int) string { return card(pair[0]) + " " + card(pair[1]) }
	assertInOrder(t, h.play(small,
		"d1", "a1 a1", card(p[0][0]), card(p[0][0]), "a1 b1 c1", card(p[1][0]), card(p[0][1]), "hint", card(p[0][0]),
		card(p[1][0])+" "+card(p[0][0]), both(p[1]), strings.ToUpper(both(p[2]))),
		`"d1" is not a card: type one from a1 to c2.`, "two different cards", "is 1.", "Turn a second card", "is up already", "is 2. No pair.",
		"Hint: its partner is "+card(p[0][0]), "A pair!", "has been taken", "Moves: 4", "Pairs: 3 of 3", "Solved! Your score: 265.", "play again? y/n")

	miss := card(p[0][0]) + " " + card(p[1][0])
	assertInOrder(t, h.play(small+" --two-players --reveal-delay 50ms", miss, both(p[0]), both(p[1]), both(p[2])),
		"Player 1: turn a card", "No pair.", "Player 2: turn a card", "Pairs: player 1 0, player 2 3", "Player 2 wins.")
	assertInOrder(t, h.play(small+" --bot perfect", miss, "resign"), "No pair.", "The bot turns", "The bot wins")
}

func TestSudokuInLines(t *testing.T) {
	h := newHouse(t)
	game := h.easySudoku(3)
	var entries []string
	for index, given := range game.GetProblem() {
		if given == 0 {
			format := []string{"%d %d %d", "%d%d%d", "r%dc%d=%d", "R%dC%d %d", "%d,%d,%d"}[index%5]
			entries = append(entries, fmt.Sprintf(format, index/9+1, index%9+1, game.GetAnswer()[index]))
		}
	}
	row := slices.IndexFunc(game.GetProblem(), func(digit int32) bool { return digit != 0 }) / 9
	cells := game.GetProblem()[9*row : 9*row+9]
	empty, given := slices.Index(cells, 0), slices.IndexFunc(cells, func(digit int32) bool { return digit != 0 })
	detour := []string{"undo", "1 2", fmt.Sprint(row+1, given+1, 1), fmt.Sprint(row+1, empty+1, cells[given]), "hint", "undo", "hint"}
	assertInOrder(t, h.play("sudoku --difficulty easy --seed 3", append(detour, entries...)...),
		"Sudoku, easy", "no entry to take back", `"1 2" is not an entry`, "is given", fmt.Sprint(cells[given], "!"), "1 digit clashes",
		"Hint:", fmt.Sprintf("r%dc%d", row+1, empty+1), "Hint:", "1 cell to fill", "Solved!", "play again? y/n")

	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(spell(game.GetProblem(), ".123456789") + "\r\n")
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "puzzle.txt")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	assertInOrder(t, h.play("sudoku "+path, entries...), "Solved!")
}

func TestInputAsEditorsSaveItPlaysLikeCleanInput(t *testing.T) {
	h := newHouse(t)
	want := h.play("connect4", "1", "2", "1", "2", "1", "2", "1", "n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("1\r\n2\r\n1\r\n2\r\n1\r\n2\r\n1\r\nn\r\n")
	require.NoError(t, err)
	for _, input := range []string{"\ufeff1\r\n2\r\n\r\n 1 \r\n2\t\r\n1\r\n2\r\n1\r\n\r\nn", "1\r2\r1\r2\r1\r2\r1\rn\r", wide} {
		got, err := run(t, strings.NewReader(input), h.args("connect4")...)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	assert.NotContains(t, h.play("connect4", "\x1b[2J"), "\x1b")
	assertInOrder(t, h.play("connect4", strings.Repeat("4", 100_000), "4"), "the line is longer than", "B to move", "R to move")
}
