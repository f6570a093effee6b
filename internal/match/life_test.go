package match_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/matchtest"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

type game = match.Game[*matchtest.Board]

var (
	noon     = time.Date(2030, time.June, 15, 12, 0, 0, 0, time.UTC)
	ann, bob = user("ann"), user("bob")
	stranger = user("stranger")
	write    = &matchtest.Write{}
)

func user(name string) auth.Caller {
	return auth.Caller{Kind: auth.User, Realm: "site", User: name, Player: auth.PlayerID("site", name)}
}

func after(d time.Duration) time.Time { return noon.Add(d) }

func invited(player auth.Caller) *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_PlayerId{PlayerId: player.Player}}
}

// created returns the game that Ann creates at noon, with a minute for each turn.
func created(t *testing.T, asked ...*matchv1.SeatRequest) *game {
	seats, err := match.SeatsFor(ann, &matchtest.Create{}, asked)
	require.NoError(t, err)
	g := match.New[*matchtest.Board]("g", ann, seats, match.OptionsFor(&matchv1.MatchOptions{TurnLimit: durationpb.New(time.Minute)}, seats), noon)
	g.Board, g.Mode = &matchtest.Board{}, "five"
	g.StartIfSeated(noon)
	return g
}

func duel(t *testing.T) *game {
	g := created(t, match.Me(), invited(bob))
	require.NoError(t, g.Join(bob, "", "Bob", noon))
	return g
}

func verdictsAndScores(g *game) (all []string) {
	for _, standing := range g.Outcome.Standings {
		all = append(all, fmt.Sprint(standing.Verdict, " ", standing.Score))
	}
	return all
}

func TestMovesPassTheTurnAndEndTheGame(t *testing.T) {
	g := duel(t)
	for i, mover := range []auth.Caller{ann, bob, ann} {
		now := after(time.Duration(i+1) * 50 * time.Second)
		require.NoError(t, g.CheckMove(mover, write, now), "each turn has a deadline of its own")
		require.NoError(t, g.Move(matchtest.Add(2), now))
	}
	assert.EqualValues(t, 5, g.Version)
	assert.Equal(t, matchv1.Ending_ENDING_PLAYED, g.Outcome.Ending)
	assert.Equal(t, []string{"VERDICT_WIN 10", "VERDICT_LOSS 20"}, verdictsAndScores(g))
	assert.Equal(t, "Parlor Toy five\n6", g.Outcome.Share)
	assert.Equal(t, 150*time.Second, g.Elapsed(after(time.Hour)))
	assert.True(t, g.Result(matchv1.GameKind_GAME_KIND_MEMORY).GetCounted())
}

func TestWhoMayNotMove(t *testing.T) {
	finished, full := duel(t), duel(t)
	require.NoError(t, finished.Resign(bob, write, noon))
	full.Moves = match.MaxMoves
	watched := duel(t)
	watched.Spectators = true
	for want, err := range map[string]error{
		"GAME_NOT_FOUND":   duel(t).CheckMove(stranger, write, noon),
		"NOT_SEATED":       watched.CheckMove(stranger, write, noon),
		"NOT_YOUR_TURN":    duel(t).CheckMove(bob, write, noon),
		"GAME_NOT_STARTED": created(t, match.Me(), match.OpenSeat()).CheckMove(ann, write, noon),
		"VERSION_MISMATCH": duel(t).CheckMove(ann, &matchtest.Write{ExpectedVersion: new(int32(1))}, noon),
		"GAME_OVER":        finished.CheckMove(ann, write, noon),
		"TOO_MANY_MOVES":   full.CheckMove(ann, write, noon),
		"HINTS_OFF":        duel(t).CheckHint(ann, write, noon),
	} {
		assert.Equal(t, want, refusal.Reason(err))
	}
}

func TestAnIllegalMoveChangesNothing(t *testing.T) {
	g := duel(t)
	require.Error(t, g.Move(matchtest.Add(3), after(time.Second)))
	assert.Equal(t, duel(t), g)
}

func TestAHintLeavesTheDeadlineStanding(t *testing.T) {
	g := created(t, match.Me(), match.BotSeat(matchv1.Level_LEVEL_HARD))
	require.NoError(t, g.CheckHint(ann, write, noon))
	g.CountHint(after(59 * time.Second))
	assert.Equal(t, 1, g.Seats[0].Hints)
	assert.Equal(t, after(time.Minute), match.Schedule{}.NextWork(&g.Match, noon))
}

func TestTheDeadlineForfeitsAtItsVeryMoment(t *testing.T) {
	g, deadline := duel(t), after(time.Minute)
	g.EndIfLate(match.Schedule{}, deadline.Add(-time.Microsecond))
	require.True(t, g.Active())
	assert.Equal(t, "GAME_OVER", refusal.Reason(g.CheckMove(ann, write, deadline)))
	g.EndIfLate(match.Schedule{}, deadline)
	assert.Equal(t, matchv1.Ending_ENDING_TIMED_OUT, g.Outcome.Ending)
	assert.Equal(t, []string{"VERDICT_LOSS 0", "VERDICT_WIN 20"}, verdictsAndScores(g))
}

func TestAnOpenSeatTakesOnePlayerWithTheCode(t *testing.T) {
	g := created(t, match.Me(), match.OpenSeat())
	assert.Equal(t, "GAME_NOT_FOUND", refusal.Reason(g.Join(bob, "wrong", "", noon)))
	assert.Equal(t, "ALREADY_SEATED", refusal.Reason(g.Join(ann, g.InviteCode, "", noon)))
	require.NoError(t, g.Join(bob, g.InviteCode, "", after(time.Hour)))
	assert.Equal(t, after(time.Hour), g.Started)
	assert.Equal(t, "SEAT_TAKEN", refusal.Reason(g.Join(stranger, g.InviteCode, "", after(time.Hour))))
}

func TestADeclinedGameIsCancelledAndHasNoResult(t *testing.T) {
	g := created(t, match.Me(), invited(bob))
	assert.Equal(t, "NOT_INVITED", refusal.Reason(g.Decline(ann, write, noon)))
	require.NoError(t, g.Decline(bob, write, noon))
	assert.Equal(t, matchv1.Ending_ENDING_CANCELLED, g.Outcome.Ending)
	assert.True(t, g.Reported)
}

func TestARematchSwapsTheSeatsAndWaitsForTheOpponent(t *testing.T) {
	g := duel(t)
	assert.Equal(t, match.ErrNotOver, g.CheckRematch(ann))
	require.NoError(t, g.Resign(ann, write, noon))
	require.NoError(t, g.CheckRematch(ann))

	next := match.New[*matchtest.Board]("next", ann, g.RematchSeats(ann), g.Options, noon)
	next.Board = &matchtest.Board{}
	assert.False(t, next.AcceptRematch(ann, noon))
	require.True(t, next.AcceptRematch(bob, noon))
	assert.NoError(t, next.CheckMove(bob, write, noon))
	assert.Equal(t, "Bob", next.Seats[0].Name)
}

func TestErasingForfeitsAndLeavesASeatThatNamesNobody(t *testing.T) {
	g := duel(t)
	assert.False(t, g.Erase(bob.Player, after(-time.Second), noon), "Bob came back after he was deleted")
	require.True(t, g.Erase(bob.Player, noon, noon))
	assert.Equal(t, match.Seat{Erased: true}, g.Seats[1])
	assert.Equal(t, 0, g.Outcome.Winner)
	assert.False(t, g.Erase(bob.Player, noon, noon))
}

func TestOnlyACallAgainstOneBotWaitsForIt(t *testing.T) {
	bot := match.BotSeat(matchv1.Level_LEVEL_HARD)
	assert.True(t, created(t, bot, match.Me()).AwaitsBot())
	assert.False(t, created(t, match.Me(), bot).AwaitsBot())
	bots := created(t, bot, bot)
	assert.False(t, bots.AwaitsBot())
	assert.Equal(t, noon, match.Schedule{}.NextWork(&bots.Match, noon))
}

func TestExpiry(t *testing.T) {
	schedule, later := match.Schedule{AbandonAfter: time.Hour, KeepFinished: time.Hour, Reports: true}, after(2*time.Hour)
	waiting := created(t, match.Me(), match.OpenSeat())
	waiting.EndIfLate(schedule, after(59*time.Minute))
	require.False(t, waiting.Finished())
	waiting.EndIfLate(schedule, later)
	assert.Equal(t, matchv1.Ending_ENDING_ABANDONED, waiting.Outcome.Ending)

	g := duel(t)
	require.NoError(t, g.Resign(ann, write, noon))
	assert.False(t, schedule.Expired(&g.Match, later), "its result is not delivered")
	assert.True(t, match.Schedule{KeepFinished: time.Hour}.Expired(&g.Match, later), "there is nobody to deliver it to")
	g.Reported = true
	assert.True(t, schedule.Expired(&g.Match, later))
	g.Daily = "2030-06-15"
	assert.Equal(t, after(12*time.Hour), schedule.NextWork(&g.Match, later), "it holds the day's one ranked attempt")

	g.Daily = ""
	require.NoError(t, g.Delete(ann, noon))
	assert.False(t, match.Schedule{}.Expired(&g.Match, later), "Bob keeps it")
	require.NoError(t, g.Delete(bob, noon))
	assert.True(t, match.Schedule{}.Expired(&g.Match, later))
}
