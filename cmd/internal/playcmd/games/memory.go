package games

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	pb "github.com/parlor/parlor/proto/parlor/memory/v1"
)

type memory struct {
	shared[*pb.Game]
	client pb.MemoryServiceClient

	cursor cursor
	hinted []int32
	// told counts the opponent's recent flips that need no more news.
	told int
}

// Memory returns games with the request's grid.
func Memory(conn grpc.ClientConnInterface, request *pb.CreateGameRequest, options Options) console.Game {
	m := &memory{client: pb.NewMemoryServiceClient(conn)}
	m.setUp(m, gameclient.Client{Game: catalog.Memory, Conn: conn}, request, options)
	return m
}

func (m *memory) hint(ctx context.Context) error {
	reply, err := m.client.Hint(ctx, &pb.HintRequest{Id: m.game.GetId()})
	if err != nil {
		return err
	}
	m.take(reply.GetGame())
	switch m.hinted = reply.GetHint().GetIndexes(); len(m.hinted) {
	case 1:
		m.tell("Hint: its partner is %s.", m.cardName(m.hinted[0]))
	default:
		m.tell("Hint: %s and %s are a pair.", m.cardName(m.hinted[0]), m.cardName(m.hinted[1]))
	}
	return nil
}

// move takes one card, or both cards of a move. It checks both before it turns either.
func (m *memory) move(ctx context.Context, entry string) error {
	var indexes []int32
	for _, word := range words(entry) {
		index, err := m.readCard(word)
		if err != nil {
			return err
		}
		if slices.Contains(indexes, index) {
			return console.Mistakef("Name two different cards, not %s twice.", word)
		}
		indexes = append(indexes, index)
	}
	switch {
	case m.openValue() != 0 && len(indexes) != 1:
		return console.Mistake("One card is up already: name one more.")
	case len(indexes) == 0 || len(indexes) > 2:
		return console.Mistake("A move is two cards: name one, or both.")
	}
	for _, index := range indexes {
		if err := m.flip(ctx, index); err != nil {
			return err
		}
	}
	return nil
}

var cardPattern = regexp.MustCompile(`^([a-z])([1-9][0-9]?)$`)

func (m *memory) readCard(word string) (int32, error) {
	columns, cards := m.game.GetColumns(), m.game.GetCards()
	var column, row int32
	if parts := cardPattern.FindStringSubmatch(word); parts != nil {
		number, _ := strconv.Atoi(parts[2])
		column, row = int32(parts[1][0]-'a'), int32(number)
	}
	if column >= columns || row < 1 || row > m.game.GetRows() {
		return 0, console.Mistakef("%.20q is not a card: type one from a1 to %s.", word, m.cardName(int32(len(cards)-1)))
	}
	index := (row-1)*columns + column
	switch cards[index].GetState() {
	case pb.CardState_CARD_STATE_OPEN:
		return 0, console.Mistakef("Card %s is up already.", word)
	case pb.CardState_CARD_STATE_REMOVED:
		return 0, console.Mistakef("Card %s has been taken.", word)
	default:
		return index, nil
	}
}

func (m *memory) cardName(index int32) string {
	return fmt.Sprintf("%c%d", 'a'+index%m.game.GetColumns(), index/m.game.GetColumns()+1)
}

// openValue returns the value of a card that is face up, or 0.
func (m *memory) openValue() int32 {
	for _, card := range m.game.GetCards() {
		if card.GetState() == pb.CardState_CARD_STATE_OPEN {
			return card.GetValue()
		}
	}
	return 0
}

func (m *memory) flip(ctx context.Context, index int32) error {
	first := m.openValue()
	reply, err := m.client.Flip(ctx, &pb.FlipRequest{Id: m.game.GetId(), Index: &index})
	if err != nil {
		return err
	}
	m.told = len(reply.GetGame().GetRecentFlips())
	m.take(reply.GetGame())
	if m.spellsOut() {
		m.tell("Card %s is %d.", m.cardName(index), reply.GetValue())
	}
	switch first {
	case 0:
		return nil
	case reply.GetValue():
		m.tell("A pair!")
	default:
		m.tell("No pair.")
	}
	m.hinted = nil
	return nil
}

// spellsOut reports whether flips must be told in words, because no board will show them.
func (m *memory) spellsOut() bool {
	return !m.Pen.Screen || m.game.GetRevealDelay().AsDuration() < 2*lookInterval
}

func (m *memory) begin() { m.cursor, m.hinted, m.told = 0, nil, 0 }

func (m *memory) arrived() {
	flips := m.game.GetRecentFlips()
	if m.told < len(flips) {
		m.tell("%s", sentence(m.describe(flips)))
	}
	m.told = len(flips)
}

// describe tells the end of an opponent's flips.
func (m *memory) describe(flips []*pb.Flip) string {
	switch n, seat := len(flips), flips[0].GetSeat(); {
	case m.spellsOut():
		var cards []string
		for _, flip := range flips[m.told:] {
			cards = append(cards, fmt.Sprintf("%s (%d)", m.cardName(flip.GetIndex()), flip.GetValue()))
		}
		return m.does(seat, "turn") + " " + strings.Join(cards, ", ")
	case n%2 == 1:
		return m.does(seat, "turn") + " a card"
	case flips[n-1].GetValue() == flips[n-2].GetValue():
		return m.does(seat, "find") + " a pair"
	default:
		return m.does(seat, "find") + " no pair"
	}
}

// pause compares the server's times only with each other, since this machine's clock may differ.
func (m *memory) pause() time.Duration {
	if m.game.GetRevealEndTime() == nil {
		return 0
	}
	now := m.game.GetMatch().GetStartTime().AsTime().Add(m.game.GetElapsed().AsDuration())
	return max(m.game.GetRevealEndTime().AsTime().Sub(now), time.Millisecond)
}

func (m *memory) key(key string) (string, error) {
	switch {
	case key == "enter" || key == "space":
		return m.cardName(int32(m.cursor)), nil
	case m.cursor.step(key, m.game.GetRows(), m.game.GetColumns()):
		return "", nil
	}
	return "", unknownKey(key)
}
