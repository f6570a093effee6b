package e2e

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// recount is a record in a form that compares.
type recount struct {
	wins, losses, draws, bestScore, fewestMoves int32
	bestTime                                    time.Duration
}

type recountKey struct {
	user string
	duel bool
}

func (r recount) plus(m *matchv1.Match, seat int) recount {
	standing, took := m.GetOutcome().GetStandings()[seat], m.GetEndTime().AsTime().Sub(m.GetStartTime().AsTime())
	r.bestScore = max(r.bestScore, standing.GetScore())
	switch standing.GetVerdict() {
	case win:
		if r.wins++; r.wins == 1 {
			r.bestTime, r.fewestMoves = took, standing.GetMoveCount()
		}
		r.bestTime, r.fewestMoves = min(r.bestTime, took), min(r.fewestMoves, standing.GetMoveCount())
	case loss:
		r.losses++
	default:
		r.draws++
	}
	return r
}

// playTinyGame plays two guesses of four codes, alone or against the next user, so that every verdict occurs.
func playTinyGame(site context.Context, games mastermindv1.MastermindServiceClient, users []string, n int) (*matchv1.Match, error) {
	sitting := []string{users[n%len(users)], users[(n+1)%len(users)]}
	request := &mastermindv1.CreateGameRequest{Pegs: new(int32(2)), Colors: new(int32(2)), MaxGuesses: new(int32(2))}
	if n%3 == 0 {
		request.Match = seats(match.Me(), &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_User{User: sitting[1]}, Joined: true})
	}
	created, err := games.CreateGame(client.AsPlayer(site, sitting[0]), request)
	game := created.GetGame()
	for digit := int32(0); err == nil && game.GetState() != finished; digit++ {
		var reply *mastermindv1.GuessResponse
		reply, err = games.Guess(client.AsPlayer(site, sitting[game.GetMatch().GetTurnSeat()]), &mastermindv1.GuessRequest{Id: game.GetId(), Code: []int32{0, digit}})
		game = reply.GetGame()
	}
	return game.GetMatch(), err
}

func TestRecordsEqualARecountThoughPlayersIsKilled(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location store.Location) {
		total, users := 1000, []string{"a", "b", "c", "d", "e", "f", "g"}
		if testing.Short() {
			total = 160
		}
		clock := newClock()
		players, kill := startChildAt(t, "players", location, anyPort)
		quiet := func(s *system.Settings) { clock.install(s); s.LogLevel = slog.LevelError }
		sys := startApart(t, location, players, quiet, system.Mastermind())
		site, games := backend(t, sys, "site"), mastermindv1.NewMastermindServiceClient(sys.Conn)

		const callers = 8
		ends := make(chan *matchv1.Match)
		var playing sync.WaitGroup
		for first := range callers {
			playing.Go(func() {
				for n := first; n < total; n += callers {
					end, err := playTinyGame(site, games, users, n)
					assert.NoError(t, err)
					select {
					case ends <- end:
					case <-t.Context().Done():
						return
					}
				}
			})
		}
		t.Cleanup(playing.Wait)

		want := map[recountKey]recount{}
		for n := 1; n <= total; n++ {
			end := <-ends
			for i, seat := range end.GetSeats() {
				key := recountKey{seat.GetUser(), len(end.GetSeats()) == 2}
				want[key] = want[key].plus(end, i)
			}
			// Three times, players dies with results in flight and stays dead for an eighth of the games.
			switch n {
			case total / 8, total * 4 / 8, total * 7 / 8:
				kill()
			case total * 2 / 8, total * 5 / 8, total:
				_, kill = startChildAt(t, "players", location, players)
			}
		}

		conn := must(client.Dial(players))(t)
		defer conn.Close()
		assert.EventuallyWithT(t, func(c *assert.CollectT) {
			clock.skip(time.Second) // past the waits between retries
			got := map[recountKey]recount{}
			for _, user := range users {
				reply, err := playersv1.NewPlayersServiceClient(conn).ListRecords(client.AsPlayer(site, user), &playersv1.ListRecordsRequest{Id: "me"})
				require.NoError(c, err)
				for _, r := range reply.GetRecords() {
					got[recountKey{user, r.GetOpponent() == playersv1.Opponent_OPPONENT_PERSON}] = recount{
						r.GetWins(), r.GetLosses(), r.GetDraws(), r.GetBestScore(), r.GetFewestMoves(), r.GetBestTime().AsDuration(),
					}
				}
			}
			assert.Equal(c, want, got)
		}, 2*time.Minute, 200*time.Millisecond)
	})
}
