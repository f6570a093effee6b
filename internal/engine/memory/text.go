package memory

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/engine/referee"
)

func (b Board) ParseMove(text string) (referee.Move, error) {
	index, err := strconv.Atoi(text)
	if err != nil {
		return nil, referee.Unreadable(text, fmt.Sprintf("a card's index from 0 to %d", len(b.deck)-1))
	}
	return Pick(index), nil
}

func (Board) FindMoves(text string) [][]int { return referee.FindNumbers(text) }

func (b Board) Rules() string {
	goal := "Take every pair, in as few turns as you can."
	if b.Seats() > 1 {
		goal = fmt.Sprintf("A pair keeps the turn, and a miss passes it. The seat with more pairs wins. "+
			"The game also ends after %d turns in a row with no new card and no pair.", IdleLimit)
	}
	return fmt.Sprintf("Memory. %d cards lie face down, two each of the values 1 to %d. A turn is two flips, made one at a time. "+
		"Two cards of one value are a pair, and are taken. Any others turn face down again, so remember them. %s "+
		"The grid shows a face-down card as its index, the open card as its value in parentheses, and a taken card as a dash.\n"+
		"A move is one flip: the index of a face-down card, from 0 to %d.", len(b.deck), len(b.deck)/2, goal, len(b.deck)-1)
}

// RecentFlips returns the finished turns that a seat, or for NoSeat a spectator, may not have been
// there to see. For a seat those are the opponent's, with any card that the opponent has open.
func (b Board) RecentFlips(seat int) []Flip {
	last, played := b.LastTurn()
	switch {
	case seat != NoSeat:
		return b.FlipsSince(seat)
	case !played:
		return nil
	case b.Seats() == 1:
		return b.ownLastTurn(last.Seat)
	}
	end := 2 * b.Moves()
	start := end
	for start > 0 && b.flips[start-1].Seat == last.Seat {
		start--
	}
	return b.flips[start:end:end]
}

// ownLastTurn returns a seat's latest finished turn, until its reveal is over or the seat flips again.
func (b Board) ownLastTurn(seat int) []Flip {
	end := len(b.flips)
	for end > 0 && b.flips[end-1].Seat != seat {
		end--
	}
	if b.RevealOver || end == 0 || end%2 == 1 {
		return nil
	}
	return b.flips[end-2 : end : end]
}

// toldTurns returns the finished turns whose cards a viewer is told, oldest first.
func (b Board) toldTurns(seat int) (turns []Turn) {
	flips := b.RecentFlips(seat)
	if seat != NoSeat {
		flips = append(b.ownLastTurn(seat), flips...)
	}
	for ; len(flips) >= 2; flips = flips[2:] {
		turns = append(turns, Turn{Seat: flips[0].Seat, First: flips[0], Second: flips[1]})
	}
	return turns
}

// gridLabels spares Text the writing of every card's index each time.
var gridLabels = func() (labels [2 * MaxPairs]string) {
	for index := range labels {
		labels[index] = fmt.Sprintf("%5d", index)
	}
	return labels
}()

func (b Board) Text(seat int) string {
	var text strings.Builder
	text.Grow(6*len(b.deck) + 128)
	open, isOpen := b.Open()
	for index, card := range b.shown.cards {
		switch {
		case card.removed():
			text.WriteString("    -")
		case isOpen && index == open.Index:
			fmt.Fprintf(&text, "%5s", "("+strconv.Itoa(open.Value)+")")
		default:
			text.WriteString(gridLabels[index])
		}
		if (index+1)%b.Size.Columns == 0 {
			text.WriteByte('\n')
		}
	}
	for _, turn := range b.toldTurns(seat) {
		who, result := "Your turn", "a miss"
		if turn.Seat != seat {
			who = fmt.Sprintf("Seat %d's turn", turn.Seat)
		}
		if turn.Matched() {
			result = "a pair"
		}
		fmt.Fprintf(&text, "%s was %s: card %d showed %d and card %d showed %d.\n",
			who, result, turn.First.Index, turn.First.Value, turn.Second.Index, turn.Second.Value)
	}
	if isOpen {
		fmt.Fprintf(&text, "Card %d is face up and shows %d.\n", open.Index, open.Value)
	}
	if b.Seats() > 1 {
		fmt.Fprintf(&text, "Pairs taken: %d by seat 0, %d by seat 1. ", b.Pairs(0), b.Pairs(1))
	}
	fmt.Fprintf(&text, "Pairs left: %d", b.PairsLeft())
	return text.String()
}

// faceEmoji gives each value a picture. Unicode has fifteen fruits in a row, and then enough animals.
func faceEmoji(value int) string {
	const fruits = 15
	if value <= fruits {
		return string('🍅' + rune(value-1))
	}
	return string('🐀' + rune(value-1-fruits))
}

// Compact ends each row with the range of its indexes, and tells the recent turns below the grid.
func (b Board) Compact(seat int) string {
	var lines []string
	row := ""
	for index, card := range b.Cards(false) {
		row += [...]string{FaceDown: "🟦", FaceUp: faceEmoji(card.Value), Removed: "⬜"}[card.Face]
		if (index+1)%b.Size.Columns == 0 {
			lines, row = append(lines, fmt.Sprintf("%s %d–%d", row, index+1-b.Size.Columns, index)), ""
		}
	}
	for _, turn := range b.toldTurns(seat) {
		lines = append(lines, fmt.Sprintf("%d %s %d %s", turn.First.Index, faceEmoji(turn.First.Value), turn.Second.Index, faceEmoji(turn.Second.Value)))
	}
	return strings.Join(lines, "\n")
}
