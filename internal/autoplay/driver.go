// Package autoplay plays any game with random legal moves. It is the player in load and fault tests.
// It moves by each game's own call, as most callers do, so it can also play an older release.
package autoplay

import (
	"context"
	"math/rand/v2"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
)

// A Move is a code, a card, a column, or a cell and a digit.
type Move []int32

// A script is how one game is played. The caller always has seat 0.
type script struct {
	create proto.Message
	// move is the call that takes what request returns.
	move    protoreflect.Name
	request func(Move) proto.Message
	choose  func(gameclient.View, *rand.Rand) Move
	// played reads seat 0's moves from the reply of ExportGame.
	played func(proto.Message) []Move
}

// A Driver plays one kind of game on one connection.
type Driver struct {
	gameclient.Client
	script script
}

// New returns the driver of a game.
func New(game catalog.Game, conn grpc.ClientConnInterface) Driver {
	script, ok := scripts[game]
	if !ok {
		panic("autoplay has no script for " + game.Name + "; add one, so that the load and fault tests play it")
	}
	return Driver{gameclient.Client{Game: game, Conn: conn}, script}
}

// Drivers returns a driver for each game of the catalog.
func Drivers(conn grpc.ClientConnInterface) (drivers []Driver) {
	for _, game := range catalog.Games {
		drivers = append(drivers, New(game, conn))
	}
	return drivers
}

// Create starts a game.
func (d Driver) Create(ctx context.Context, requestID string) (gameclient.View, error) {
	return d.Client.Create(ctx, d.script.create, requestID)
}

// Choose returns a legal move in an active game.
func (d Driver) Choose(view gameclient.View, random *rand.Rand) Move {
	return d.script.choose(view, random)
}

// Play makes a move, with no expected version.
func (d Driver) Play(ctx context.Context, id, requestID string, move Move) (gameclient.View, error) {
	return gameclient.ViewOf(d.Call(ctx, d.script.move, d.script.request(move), id, requestID))
}

// Played returns the caller's moves in a finished game, as the server has them.
func (d Driver) Played(ctx context.Context, id string) ([]Move, error) {
	reply, err := d.Call(ctx, "ExportGame", nil, id, "")
	if err != nil {
		return nil, err
	}
	return d.script.played(reply), nil
}
