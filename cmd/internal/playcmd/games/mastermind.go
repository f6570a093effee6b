package games

import (
	"context"
	"slices"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	pb "github.com/parlor/parlor/proto/parlor/mastermind/v1"
)

const noPeg = -1

type mastermind struct {
	shared[*pb.Game]
	client pb.MastermindServiceClient

	// pegs are all twelve, and palette those of the game in hand.
	pegs    []peg
	palette palette
	// row is the code being put together on the screen.
	row    []int32
	cursor cursor
}

// Mastermind returns games with the request's settings, played in digits or in colours.
func Mastermind(conn grpc.ClientConnInterface, request *pb.CreateGameRequest, colored bool, options Options) console.Game {
	m := &mastermind{client: pb.NewMastermindServiceClient(conn), palette: palette{colored: colored}}
	if m.pegs = pegsOf(digitsFromZero); colored {
		m.pegs = pegsOf(digitsFromOne)
	}
	m.setUp(m, gameclient.Client{Game: catalog.Mastermind, Conn: conn}, request, options)
	return m
}

func (m *mastermind) hint(ctx context.Context) error {
	reply, err := m.client.Hint(ctx, &pb.HintRequest{Id: m.game.GetId()})
	if err != nil {
		return err
	}
	m.take(reply.GetGame())
	m.tell("Hint: peg %d is %s.", reply.GetHint().GetIndex()+1, m.palette.name(reply.GetHint().GetDigit()))
	return nil
}

func (m *mastermind) move(ctx context.Context, entry string) error {
	code, err := m.readCode(entry)
	if err != nil {
		return err
	}
	var reply interface{ GetGame() *pb.Game }
	if m.game.GetAwaitingSecret() {
		reply, err = m.client.SetSecret(ctx, &pb.SetSecretRequest{Id: m.game.GetId(), Code: code})
	} else {
		reply, err = m.client.Guess(ctx, &pb.GuessRequest{Id: m.game.GetId(), Code: code})
	}
	if err == nil {
		m.clearRow()
	}
	return m.takeReply(reply.GetGame(), err)
}

// readCode refuses what the server would, in words that fit colours too.
func (m *mastermind) readCode(entry string) ([]int32, error) {
	code, err := m.palette.parse(entry)
	if err != nil {
		return nil, err
	}
	if len(code) != int(m.game.GetPegs()) {
		return nil, m.wrongLength(len(code))
	}
	for i, value := range code {
		if !m.game.GetDuplicates() && slices.Contains(code[:i], value) {
			return nil, console.Mistakef("This game allows no peg twice, and %s is repeated.", m.palette.name(value))
		}
	}
	return code, nil
}

func (m *mastermind) wrongLength(given int) error {
	return console.Mistakef("A code has %d pegs, not %d.", m.game.GetPegs(), given)
}

func (m *mastermind) begin() {
	m.palette.pegs = m.pegs[:m.game.GetColors()]
	m.clearRow()
}

func (m *mastermind) clearRow() {
	m.row, m.cursor = slices.Repeat([]int32{noPeg}, int(m.game.GetPegs())), 0
}

func (m *mastermind) key(key string) (string, error) {
	switch colors := m.game.GetColors(); key {
	case "enter", ";":
		return m.submitRow()
	case "esc", "delete", "backspace":
		m.removeLastPeg()
	case "x", "ctrl+u":
		m.clearRow()
	case "tab":
		m.palette.colored = !m.palette.colored
	case "left", "right":
		m.cursor.step(key, 1, m.game.GetPegs())
	case "up":
		m.row[m.cursor] = (m.row[m.cursor] + 1) % colors
	case "down":
		m.row[m.cursor] = (max(m.row[m.cursor], 0) + colors - 1) % colors
	case "space":
	default:
		value := m.palette.find(key)
		if value == noPeg {
			return "", m.palette.unknown(key)
		}
		m.row[m.cursor] = value
		m.cursor = min(m.cursor+1, cursor(len(m.row)-1))
	}
	return "", nil
}

func (m *mastermind) removeLastPeg() {
	for i, value := range slices.Backward(m.row) {
		if value != noPeg {
			m.row[i], m.cursor = noPeg, cursor(i)
			return
		}
	}
}

func (m *mastermind) submitRow() (entry string, err error) {
	for _, value := range m.row {
		if value != noPeg {
			entry += m.palette.symbol(value)
		}
	}
	if len(entry) < len(m.row) {
		return "", m.wrongLength(len(entry))
	}
	return entry, nil
}
