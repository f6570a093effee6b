package loaddev

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/match"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// This file has the backend's part in the mixed load: its users seek rated games, and its webhook hears of them.

const clubMembers = 1000

// registerWebhook returns the count of results that the webhook has accepted. It turns one in ten away.
func (s *server) registerWebhook(ctx context.Context) (*atomic.Int64, error) {
	var accepted atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if rand.IntN(10) == 0 {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else {
			accepted.Add(1)
		}
	}))
	s.cleanups = append(s.cleanups, receiver.Close)
	_, err := playersv1.NewPlayersServiceClient(s.conn).CreateWebhook(ctx, &playersv1.CreateWebhookRequest{Url: receiver.URL})
	return &accepted, err
}

// seekVisit is a user who seeks a rated game and resigns it, or who walks away if nobody comes.
func (s *server) seekVisit(ctx context.Context, pause time.Duration) error {
	ctx, games := client.AsPlayer(ctx, userName(rand.IntN(clubMembers))), gameclient.Client{Game: catalog.Connect4, Conn: s.conn}
	view, err := games.Create(ctx, &connect4v1.CreateGameRequest{Match: &matchv1.MatchOptions{
		Seats: []*matchv1.SeatRequest{match.Me(), match.Anyone()}, Rated: true, WaitLimit: durationpb.New(2 * time.Second),
	}}, "")
	for looks := 0; err == nil && looks < longestVisit && view.GetState() != matchv1.State_STATE_FINISHED; looks++ {
		time.Sleep(pause)
		view, err = games.Get(ctx, view.GetId())
	}
	if err == nil && view.GetState() == matchv1.State_STATE_ACTIVE {
		_, err = games.Resign(ctx, view.GetId(), "")
	}
	if client.Reason(err) == "GAME_OVER" { // the opponent resigned first
		return nil
	}
	return err
}
