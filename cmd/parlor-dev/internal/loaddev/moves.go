package loaddev

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/google/uuid"

	"github.com/parlor/parlor/client"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
)

// The move that is measured is a drop in Connect 4 at one screen, with a request id.

// quietGame fills six columns without making a line.
var quietGame = [...]int32{
	1, 2, 1, 2, 1, 2, 2, 1, 2, 1, 2, 1,
	3, 4, 3, 4, 3, 4, 4, 3, 4, 3, 4, 3,
	5, 6, 5, 6, 5, 6, 6, 5, 6, 5, 6, 5,
}

// game is a stored game and its player.
type game struct{ id, user string }

func userName(i int) string { return fmt.Sprint("user-", i) }

func (s *server) newGame(ctx context.Context, user string) (game, error) {
	reply, err := connect4v1.NewConnect4ServiceClient(s.conn).CreateGame(client.AsPlayer(ctx, user), &connect4v1.CreateGameRequest{})
	return game{reply.GetGame().GetId(), user}, err
}

// newGames deals count games, gamesEach to a user.
func (s *server) newGames(ctx context.Context, count, gamesEach int) ([]game, error) {
	games := make([]game, count)
	users := (count + gamesEach - 1) / gamesEach
	return games, each(ctx, count, 256, func(ctx context.Context, i int) (err error) {
		games[i], err = s.newGame(ctx, userName(i%users))
		return err
	})
}

// requestID is a UUIDv7, as client.Dial would give, unless --random-ids asks for the store's worst case.
func (s *server) requestID() string {
	if s.randomIDs {
		return uuid.NewString()
	}
	return uuid.Must(uuid.NewV7()).String()
}

// dropFunc makes the nth move of the quiet game, from 0.
type dropFunc func(ctx context.Context, g game, n int) error

func (s *server) drop(ctx context.Context, g game, n int) error {
	_, err := connect4v1.NewConnect4ServiceClient(s.conn).Drop(client.AsPlayer(ctx, g.user),
		&connect4v1.DropRequest{Id: g.id, RequestId: s.requestID(), Column: &quietGame[n]})
	return err
}

func (s *server) dropByREST(ctx context.Context, g game, n int) error {
	body := fmt.Sprintf(`{"requestId": %q, "column": %d}`, s.requestID(), quietGame[n])
	return s.fetch(ctx, io.Discard, http.MethodPost, s.HTTP+"/v1/connect4/games/"+g.id+":drop", g.user, body)
}

// playing returns a call that makes each caller's next move. The create that every 36th needs first
// counts against it.
func (s *server) playing(drop dropFunc) func(context.Context, int) error {
	games, made := make([]game, s.callers), make([]int, s.callers)
	return func(ctx context.Context, caller int) (err error) {
		n := made[caller] % len(quietGame)
		made[caller]++
		if n == 0 {
			if games[caller], err = s.newGame(ctx, fmt.Sprint("caller-", caller)); err != nil {
				return err
			}
		}
		return drop(ctx, games[caller], n)
	}
}
