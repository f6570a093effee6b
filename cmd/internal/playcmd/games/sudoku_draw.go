package games

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
)

func (*sudoku) help() console.Help {
	return console.Help{
		Rules: "Fill the grid so that every row, column and box holds each digit from 1 to 9 once. Your digits are marked with ', " +
			"and those that clash with another with !. A hint explains the easiest next step, and costs score; r3c5 is row 3, column 5.",
		Entries: "Type a row, a column and a digit, such as 3 5 7; the digit 0 clears, and undo takes an entry back.",
		Keys:    "arrows move, 1-9 enter, 0 clears, u undo",
	}
}

func (s *sudoku) frame() console.Frame {
	game := s.game
	frame := console.Frame{Title: fmt.Sprintf("Sudoku, %s (%.1f)", shortName(game.GetDifficulty()), game.GetRating()), Board: s.board()}
	empty := 0
	for _, digit := range game.GetSolution() {
		if digit == 0 {
			empty++
		}
	}
	clock := s.clock(game.GetElapsed().AsDuration())
	if s.over() {
		frame.Status = fmt.Sprintf("%s in %s. ", count(game.GetMoveCount(), "move", "moves"), clock)
		return frame
	}
	frame.Status = count(empty, "cell", "cells") + " to fill"
	if clashes := len(game.GetInvalidIndexes()); clashes > 0 {
		frame.Status += ", " + count(clashes, "digit clashes", "digits clash")
	}
	if s.Pen.Screen {
		frame.Status += "   " + clock
	}
	return frame
}

func (s *sudoku) board() string {
	faint := func(text string) string { return s.Pen.Paint(text, console.Style{Faint: true}) }
	rule := faint("  +" + strings.Repeat("---------+", 3))
	lines := []string{faint("    1  2  3   4  5  6   7  8  9"), rule}
	for row := range 9 {
		line := faint(fmt.Sprintf("%d |", row+1))
		for column := range 9 {
			if line += s.drawCell(9*row + column); column%3 == 2 {
				line += faint("|")
			}
		}
		if lines = append(lines, line); row%3 == 2 {
			lines = append(lines, rule)
		}
	}
	return strings.Join(lines, "\n")
}

// drawCell shows the answer once the game is over.
func (s *sudoku) drawCell(index int) string {
	digit := s.game.GetSolution()[index]
	if answer := s.game.GetAnswer(); len(answer) > 0 {
		digit = answer[index]
	}
	left, right := s.cursor.brackets(index, s.hasCursor())
	text, style := strconv.Itoa(int(digit)), console.Style{Bold: true}
	switch {
	case digit == 0:
		text, style = ".", console.Style{}
	case !s.over() && slices.Contains(s.game.GetInvalidIndexes(), int32(index)):
		right, style = "!", console.Style{Ink: 196, Bold: true}
	case s.game.GetProblem()[index] == 0:
		if style = (console.Style{Ink: 33}); left == " " {
			right = "'"
		}
	}
	if slices.Contains(s.hinted, int32(index)) {
		if style = hintedStyle; left == " " && !s.Pen.Color {
			left = ">"
		}
	}
	return s.Pen.Paint(left+text+right, style)
}
