package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	pb "github.com/parlor/parlor/proto/parlor/memory/v1"
)

var (
	backStyle   = console.Style{Ink: 33, Paper: 26}
	hintedStyle = console.Style{Ink: black, Paper: 220, Bold: true}
)

func (m *memory) help() console.Help {
	return console.Help{
		Rules: "Every number lies on two cards. Turn two cards a move: a pair leaves the table, and a miss is turned down again. " +
			"Alone, clear the table in few moves. With two seats, a pair scores and moves again. A hint points only at cards already seen.",
		Entries: "Type a card such as b2 to turn it, or two such as a1 b2.",
		Keys:    "arrows move, enter or space turns",
	}
}

func (m *memory) frame() console.Frame {
	frame := console.Frame{
		Title: fmt.Sprintf("Memory, %d x %d", m.game.GetRows(), m.game.GetColumns()),
		Board: m.board() + "\n\n" + m.bar(),
	}
	switch {
	case m.over():
	case m.pause() > 0:
		frame.Status = "Look well..."
	case m.openValue() != 0:
		frame.Status = m.ask("turn a second card")
	default:
		frame.Status = m.ask("turn a card")
	}
	return frame
}

func (m *memory) bar() string {
	pairs := m.game.GetPairCounts()
	found := fmt.Sprintf("%d of %d", pairs[0], len(m.game.GetCards())/2)
	if m.twoSeats() {
		found = fmt.Sprintf("%s %d, %s %d", m.holder(0), pairs[0], m.holder(1), pairs[1])
	}
	return fmt.Sprintf("Moves: %d   Time: %s   Pairs: %s", m.game.GetMoveCount(), m.clock(m.game.GetElapsed().AsDuration()), found)
}

func (m *memory) board() string {
	columns := int(m.game.GetColumns())
	letters := ""
	for column := range columns {
		letters += fmt.Sprintf("%6c", 'a'+column)
	}
	lines := []string{letters}
	for index, card := range m.game.GetCards() {
		if index%columns == 0 {
			if m.Pen.Screen && index > 0 {
				lines = append(lines, "")
			}
			lines = append(lines, fmt.Sprintf("%2d", index/columns+1))
		}
		left, right := m.cursor.brackets(index, m.hasCursor())
		bold := console.Style{Bold: true}
		lines[len(lines)-1] += m.Pen.Paint(left, bold) + m.drawCard(int32(index), card) + m.Pen.Paint(right, bold)
	}
	return strings.Join(lines, "\n")
}

func (m *memory) drawCard(index int32, card *pb.Card) string {
	switch {
	case m.over() || card.GetState() == pb.CardState_CARD_STATE_OPEN:
		return m.Pen.Paint(fmt.Sprintf(" %2d ", card.GetValue()), pegStyle(paints[1+int(card.GetValue())%(len(paints)-1)]))
	case card.GetState() == pb.CardState_CARD_STATE_REMOVED:
		return m.Pen.Paint("  . ", console.Style{Faint: true})
	case slices.Contains(m.hinted, index):
		return m.Pen.Paint(" !! ", hintedStyle)
	default:
		return m.Pen.Paint(" ## ", backStyle)
	}
}
