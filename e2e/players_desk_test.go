package e2e

import (
	"context"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// dailyKind is the game on which streaks and leaderboards are tested.
const dailyKind = matchv1.GameKind_GAME_KIND_MASTERMIND

// desk is the players service with short calls.
type desk struct {
	playersv1.PlayersServiceClient
	t    *testing.T
	conn conn
}

func deskOn(t *testing.T, conn conn) desk {
	return desk{playersv1.NewPlayersServiceClient(conn), t, conn}
}

// user returns a backend's user, with a token of their own.
func (d desk) user(site context.Context, id, name string) player {
	d.t.Helper()
	reply := must(d.CreateToken(client.AsPlayer(site, id), &playersv1.CreateTokenRequest{DisplayName: &name}))(d.t)
	return player{client.AsBearer(d.t.Context(), reply.GetToken()), reply.GetPlayer().GetId()}
}

func (d desk) history(ctx context.Context) []*playersv1.HistoryEntry {
	d.t.Helper()
	return must(d.ListHistory(ctx, &playersv1.ListHistoryRequest{Id: "me", PageSize: 500}))(d.t).GetEntries()
}

// entry waits for a game's result.
func (d desk) entry(ctx context.Context, gameID string) (found *playersv1.HistoryEntry) {
	d.t.Helper()
	eventually(d.t, func() bool {
		reply, _ := d.ListHistory(ctx, &playersv1.ListHistoryRequest{Id: "me", PageSize: 500})
		for _, entry := range reply.GetEntries() {
			if entry.GetGameId() == gameID {
				found = entry
			}
		}
		return found != nil
	})
	return found
}

func (d desk) records(ctx context.Context) []*playersv1.Record {
	d.t.Helper()
	return must(d.ListRecords(ctx, &playersv1.ListRecordsRequest{Id: "me"}))(d.t).GetRecords()
}

func (d desk) forget(ctx context.Context) {
	d.t.Helper()
	must(d.DeletePlayer(ctx, &playersv1.DeletePlayerRequest{Id: "me"}))(d.t)
}

func (d desk) board(ctx context.Context, request *playersv1.GetLeaderboardRequest) *playersv1.GetLeaderboardResponse {
	d.t.Helper()
	request.Kind = dailyKind
	return must(d.GetLeaderboard(ctx, request))(d.t)
}

// attempt is a Mastermind daily whose secret the test knows.
type attempt struct {
	desk
	ctx    context.Context
	id     string
	secret []int32
}

// open begins a user's daily. A scout learns the secret by giving up, and so is last on the day's board.
func (d desk) open(site context.Context, user, day string) attempt {
	d.t.Helper()
	games := mastermindv1.NewMastermindServiceClient(d.conn)
	scout, ctx := client.AsPlayer(site, "scout"), client.AsPlayer(site, user)
	scouted := must(games.CreateGame(scout, &mastermindv1.CreateGameRequest{Daily: day}))(d.t).GetGame()
	if scouted.GetState() != finished {
		scouted = must(games.ResignGame(scout, &mastermindv1.ResignGameRequest{Id: scouted.GetId()}))(d.t).GetGame()
		d.entry(scout, scouted.GetId())
	}
	own := must(games.CreateGame(ctx, &mastermindv1.CreateGameRequest{Daily: day}))(d.t).GetGame()
	return attempt{d, ctx, own.GetId(), scouted.GetSecret()}
}

// solve wins with so many guesses, and waits for the result.
func (a attempt) solve(guesses int) *playersv1.HistoryEntry {
	a.t.Helper()
	games := mastermindv1.NewMastermindServiceClient(a.conn)
	for left := guesses - 1; left >= 0; left-- {
		code := append([]int32{(a.secret[0] + int32(left)) % 8}, a.secret[1:]...)
		must(games.Guess(a.ctx, &mastermindv1.GuessRequest{Id: a.id, Code: code}))(a.t)
	}
	return a.entry(a.ctx, a.id)
}

func (a attempt) giveUp() *playersv1.HistoryEntry {
	a.t.Helper()
	must(mastermindv1.NewMastermindServiceClient(a.conn).ResignGame(a.ctx, &mastermindv1.ResignGameRequest{Id: a.id}))(a.t)
	return a.entry(a.ctx, a.id)
}

// startApart runs some services in a process of their own, which finds players at an address.
func startApart(t *testing.T, location store.Location, playersAddress string, option systemtest.Option, services ...system.Service) *systemtest.System {
	t.Helper()
	return systemtest.StartPlan(t, system.Plan{Services: services}, systemtest.On(location), option, func(s *system.Settings) {
		*s.Addresses["players"] = playersAddress
	})
}
