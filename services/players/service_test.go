package players

import (
	"context"
	"crypto/rand"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestMain(m *testing.M) { storetest.Main(m) }

const (
	realm  = "site"
	sudoku = matchv1.GameKind_GAME_KIND_SUDOKU
	win    = matchv1.Verdict_VERDICT_WIN
	loss   = matchv1.Verdict_VERDICT_LOSS
	draw   = matchv1.Verdict_VERDICT_DRAW
)

// noon is the time throughout.
var noon = time.Date(2030, time.June, 15, 12, 0, 0, 0, time.UTC)

func eachStore(t *testing.T, test func(t *testing.T, s *Service)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location store.Location) {
		days, keys := calendar.Calendar{Clock: func() time.Time { return noon }}, auth.Keys(t.TempDir())
		require.NoError(t, keys.Ensure())
		s, err := New(t.Context(), Config{Store: location, Calendar: days, Keys: keys, Verifier: auth.NewVerifier(keys, days.Now), Log: slog.Default()})
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, s.Close()) })
		test(t, s)
	})
}

func as(t *testing.T, user string) context.Context {
	return auth.NewContext(t.Context(), auth.Caller{Kind: auth.Backend, Realm: realm, User: user, Player: auth.PlayerID(realm, user)})
}

func asBackend(t *testing.T) context.Context {
	return auth.NewContext(t.Context(), auth.Caller{Kind: auth.Backend, Realm: realm})
}

func asService(t *testing.T) context.Context {
	return auth.NewContext(t.Context(), auth.Caller{Kind: auth.Service})
}

func report(t *testing.T, s *Service, result *matchv1.Result) error {
	_, err := s.ReportResult(asService(t), &playersv1.ReportResultRequest{Result: result})
	return err
}

func seatOf(user string) *matchv1.Seat {
	return &matchv1.Seat{PlayerId: auth.PlayerID(realm, user), User: user, DisplayName: "Named " + user}
}

// game is a counted result for a user's one seat, which ended an hour before noon.
func game(user string, verdict matchv1.Verdict, score, moves int32, took time.Duration) *matchv1.Result {
	end := noon.Add(-time.Hour)
	return &matchv1.Result{
		Kind: sudoku, GameId: rand.Text(), Realm: realm, Mode: "medium", Counted: true,
		Seats:     []*matchv1.Seat{seatOf(user)},
		SeatTimes: []*timestamppb.Timestamp{timestamppb.New(end.Add(-took))},
		Outcome: &matchv1.Outcome{
			Ending:    matchv1.Ending_ENDING_PLAYED,
			Standings: []*matchv1.Standing{{Verdict: verdict, Score: score, MoveCount: moves}},
		},
		StartTime: timestamppb.New(end.Add(-took)),
		EndTime:   timestamppb.New(end),
	}
}

func against(other *matchv1.Seat, result *matchv1.Result) *matchv1.Result {
	opposite := map[matchv1.Verdict]matchv1.Verdict{win: loss, loss: win, draw: draw}
	result.Seats, result.SeatTimes = append(result.Seats, other), append(result.SeatTimes, result.SeatTimes[0])
	result.Outcome.Standings = append(result.Outcome.Standings, &matchv1.Standing{Verdict: opposite[result.Outcome.Standings[0].Verdict]})
	return result
}

func ranked(day string, result *matchv1.Result) *matchv1.Result {
	result.Daily, result.Ranked = day, true
	return result
}
