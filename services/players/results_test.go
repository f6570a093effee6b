package players

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func historyOf(t *testing.T, s *Service, user string) []*playersv1.HistoryEntry {
	page, err := s.ListHistory(as(t, user), &playersv1.ListHistoryRequest{Id: me})
	require.NoError(t, err)
	return page.GetEntries()
}

func TestRecordsKeepOpponentsApartAndOnlyEarnedBests(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		bot := func(level matchv1.Level) *matchv1.Seat { return &matchv1.Seat{BotLevel: level} }
		hinted, uncounted := game("ann", win, 300, 1, time.Second), game("ann", win, 999, 1, time.Second)
		hinted.Seats[0].HintCount, uncounted.Counted = 1, false
		forfeited := against(seatOf("bob"), game("ann", win, 500, 0, time.Second))
		forfeited.Outcome.Ending = matchv1.Ending_ENDING_RESIGNED
		alone := against(seatOf("ann"), game("ann", win, 1, 1, time.Second))
		alone.Counted = false
		results := []*matchv1.Result{
			game("ann", loss, 0, 1, time.Second), game("ann", win, 200, 5, time.Minute), game("ann", win, 100, 4, time.Hour),
			hinted, uncounted, forfeited, alone,
			against(seatOf("ann"), game("bob", draw, 0, 9, time.Minute)),
			against(bot(matchv1.Level_LEVEL_BEGINNER), game("ann", win, 700, 7, time.Minute)),
			against(bot(matchv1.Level_LEVEL_PERFECT), game("ann", loss, 0, 8, time.Minute)),
		}
		for _, result := range append(results, results...) {
			require.NoError(t, report(t, s, result))
		}

		reply, err := s.ListRecords(as(t, "ann"), &playersv1.ListRecordsRequest{Id: me, Kind: sudoku})
		require.NoError(t, err)
		var got []string
		for _, r := range reply.GetRecords() {
			got = append(got, fmt.Sprintf("%v %v %d-%d-%d best %d %v %d", r.GetOpponent(), r.GetBotLevel(),
				r.GetWins(), r.GetLosses(), r.GetDraws(), r.GetBestScore(), r.GetBestTime().AsDuration(), r.GetFewestMoves()))
		}
		assert.Equal(t, []string{
			"OPPONENT_NONE LEVEL_UNSPECIFIED 3-1-0 best 300 1m0s 4",
			"OPPONENT_PERSON LEVEL_UNSPECIFIED 1-0-1 best 500 0s 0",
			"OPPONENT_BOT LEVEL_BEGINNER 1-0-0 best 700 1m0s 7",
			"OPPONENT_BOT LEVEL_PERFECT 0-1-0 best 0 0s 0",
		}, got)
		assert.Nil(t, reply.GetRecords()[1].FewestMoves)
		assert.Len(t, historyOf(t, s, "ann"), len(results))
	})
}

func TestHistoryPagesThroughGamesThatEndedTogether(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		var all, sudokus []string
		for n := 20; n > 0; n-- {
			result := game("ann", win, 1, 1, time.Minute)
			result.GameId, result.Kind, result.EndTime = fmt.Sprintf("%02d", n), kinds[n%4], timestamppb.New(noon.Add(time.Duration(n/5)*time.Second))
			require.NoError(t, report(t, s, result))
			if all = append(all, result.GameId); result.Kind == sudoku {
				sudokus = append(sudokus, result.GameId)
			}
		}
		for kind, want := range map[matchv1.GameKind][]string{0: all, sudoku: sudokus} {
			var got []string
			for token := ""; got == nil || token != ""; {
				page, err := s.ListHistory(as(t, "ann"), &playersv1.ListHistoryRequest{Id: me, Kind: kind, PageSize: 2, PageToken: token})
				require.NoError(t, err)
				require.NotEmpty(t, page.GetEntries())
				for _, entry := range page.GetEntries() {
					got = append(got, entry.GetGameId())
				}
				token = page.GetNextPageToken()
			}
			assert.Equal(t, want, got)
		}
	})
}

func TestAResultCountsOnlyForSeatsTakenAfterADeletion(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		_, err := s.DeletePlayer(as(t, "ann"), &playersv1.DeletePlayerRequest{Id: me})
		require.NoError(t, err)
		playedLater := func(seated time.Time) *matchv1.Result {
			result := against(seatOf("bob"), game("ann", win, 1, 1, time.Minute))
			result.SeatTimes[0], result.StartTime, result.EndTime = timestamppb.New(seated), timestamppb.New(noon.Add(time.Hour)), timestamppb.New(noon.Add(2*time.Hour))
			return result
		}
		require.NoError(t, report(t, s, playedLater(noon)))
		assert.Empty(t, historyOf(t, s, "ann"))
		require.Len(t, historyOf(t, s, "bob"), 1)
		assert.Empty(t, historyOf(t, s, "bob")[0].GetOpponentId())
		stored, err := loadProfile(t.Context(), s.db, auth.PlayerID(realm, "ann"))
		require.NoError(t, err)
		assert.Equal(t, profile{id: stored.id, realm: realm, deleteTime: noon.Local()}, stored)

		require.NoError(t, report(t, s, playedLater(noon.Add(time.Microsecond))))
		assert.Len(t, historyOf(t, s, "ann"), 1)
	})
}

func TestTheLogGivesEveryDeletionOnceAndInOrder(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		var after int64
		for _, user := range []string{"ann", "bob", "ann"} {
			_, err := s.DeletePlayer(as(t, user), &playersv1.DeletePlayerRequest{Id: me})
			require.NoError(t, err)
			log, err := s.ListDeletions(asService(t), &playersv1.ListDeletionsRequest{AfterNumber: after})
			require.NoError(t, err)
			require.Len(t, log.GetDeletions(), 1)
			assert.Equal(t, auth.PlayerID(realm, user), log.GetDeletions()[0].GetPlayerId())
			after = log.GetDeletions()[0].GetNumber()
		}
	})
}

func TestAMalformedResultIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*matchv1.Result){
		"no kind":          func(r *matchv1.Result) { r.Kind = 0 },
		"no standing":      func(r *matchv1.Result) { r.Outcome = nil },
		"no seat time":     func(r *matchv1.Result) { r.SeatTimes = nil },
		"no end":           func(r *matchv1.Result) { r.EndTime = nil },
		"ranked, dateless": func(r *matchv1.Result) { r.Ranked = true },
	} {
		result := game("ann", win, 1, 1, time.Minute)
		spoil(result)
		assert.Equal(t, "INVALID_RESULT", refusal.Reason(report(t, &Service{}, result)), name)
	}
}

func TestTheLogsGoOnBeyondWhatAFailoverLost(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		var deleted, restricted int64 // how far a follower has read
		for i, user := range []string{"ann", "bob", "cy"} {
			s.config.Calendar.Clock = func() time.Time { return noon.Add(time.Duration(i) * time.Millisecond) }
			ok(s.ModeratePlayer(as(t, user), &playersv1.ModeratePlayerRequest{Id: me, Banned: new(true)}))(t)
			ok(s.DeletePlayer(as(t, user), &playersv1.DeletePlayerRequest{Id: me}))(t)
			deletions := ok(s.ListDeletions(asService(t), &playersv1.ListDeletionsRequest{AfterNumber: deleted}))(t).GetDeletions()
			restrictions := ok(s.ListRestrictions(asService(t), &playersv1.ListRestrictionsRequest{AfterNumber: restricted}))(t).GetRestrictions()
			require.Len(t, deletions, 1)
			require.Len(t, restrictions, 1)
			deleted, restricted = deletions[0].GetNumber(), restrictions[0].GetNumber()

			for _, lost := range []string{"DELETE FROM deletions", "DELETE FROM restrictions", "UPDATE last_deletion SET number = 0"} {
				ok(s.db.Exec(t.Context(), lost))(t)
			}
		}
	})
}
