package games

import (
	"context"
	"slices"
	"strconv"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	pb "github.com/parlor/parlor/proto/parlor/connect4/v1"
)

type connect4 struct {
	shared[*pb.Game]
	client pb.Connect4ServiceClient

	cursor cursor
	// typed is the last key, if that was a digit.
	typed string
	// falling is a column whose disc is drawn before the server has answered, or 0.
	falling int32
	// told counts the moves that need no more news.
	told int
}

// Connect4 returns games with the request's board.
func Connect4(conn grpc.ClientConnInterface, request *pb.CreateGameRequest, options Options) console.Game {
	c := &connect4{client: pb.NewConnect4ServiceClient(conn)}
	c.setUp(c, gameclient.Client{Game: catalog.Connect4, Conn: conn}, request, options)
	return c
}

func (c *connect4) hint(ctx context.Context) error {
	reply, err := c.client.Hint(ctx, &pb.HintRequest{Id: c.game.GetId()})
	if err != nil {
		return err
	}
	c.take(reply.GetGame())
	hint := reply.GetHint()
	c.cursor, c.typed = cursor(hint.GetColumn()-1), ""
	if hint.GetExact() {
		c.tell("Hint: column %d is best (%s).", hint.GetColumn(), hint.GetEvaluation().GetSummary())
	} else {
		c.tell("Hint: column %d looks best, but is not proved to be.", hint.GetColumn())
	}
	return nil
}

func (c *connect4) move(ctx context.Context, entry string) error {
	c.falling = 0
	column, err := strconv.Atoi(entry)
	if err != nil || column < 1 || column > int(c.game.GetColumns()) {
		return console.Mistakef("%.20q is not a column: type a number from 1 to %d.", entry, c.game.GetColumns())
	}
	reply, err := c.client.Drop(ctx, &pb.DropRequest{Id: c.game.GetId(), Column: new(int32(column))})
	return c.takeReply(reply.GetGame(), err)
}

func (c *connect4) begin() {
	c.cursor, c.typed = cursor((c.game.GetColumns()-1)/2), ""
	c.told = max(int(c.game.GetOpeningLength()), len(c.game.GetMoves())-1)
}

func (c *connect4) arrived() {
	for moves := c.game.GetMoves(); c.told < len(moves); c.told++ {
		if seat := int32(c.told % 2); !c.mine(seat) {
			c.tell("%s column %d.", c.does(seat, "play"), moves[c.told])
		}
	}
}

// wide boards have columns of two digits, so a digit cannot drop at once.
func (c *connect4) wide() bool { return c.game.GetColumns() > 9 }

func (c *connect4) key(key string) (string, error) {
	typed := c.typed
	c.typed = ""
	switch {
	case isDigit(key):
		c.typed = key
		if c.wide() && c.pointAt(typed+key) {
			return "", nil
		}
		if !c.pointAt(key) {
			return key, nil // to be refused like a line
		}
		if c.wide() {
			return "", nil
		}
	case key == "enter" && typed != "" && !c.wide():
		return "", nil // the digit has dropped the disc already
	case key == "left" || key == "right":
		c.cursor.step(key, 1, c.game.GetColumns())
		return "", nil
	case key != "enter" && key != "space" && key != "down":
		return "", unknownKey(key)
	}
	column := int32(c.cursor) + 1
	if c.Phase() == console.Playing && slices.Contains(c.game.GetLegalColumns(), column) {
		c.falling = column
	}
	return strconv.Itoa(int(column)), nil
}

func (c *connect4) pointAt(number string) bool {
	column, _ := strconv.Atoi(number)
	if column < 1 || column > int(c.game.GetColumns()) {
		return false
	}
	c.cursor = cursor(column - 1)
	return true
}
