package players

import (
	"context"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// GetToday says which day's puzzles are on.
func (s *Service) GetToday(ctx context.Context, _ *playersv1.GetTodayRequest) (*playersv1.GetTodayResponse, error) {
	days := s.calendarOf(auth.FromContext(ctx).Realm)
	today := days.Today()
	turn := days.StartOf(calendar.AddDays(today, 1))
	return &playersv1.GetTodayResponse{Day: today, TimeZone: turn.Location().String(), NextDayTime: timestamppb.New(turn)}, nil
}

// GetStreaks returns a player's streaks.
func (s *Service) GetStreaks(ctx context.Context, request *playersv1.GetStreaksRequest) (*playersv1.GetStreaksResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	return s.streaks(ctx, player.realm, player.id)
}

// streaks works from the days solved and keeps no counter, so results may arrive in any order.
func (s *Service) streaks(ctx context.Context, realm, player string) (*playersv1.GetStreaksResponse, error) {
	const anyKind = matchv1.GameKind_GAME_KIND_UNSPECIFIED
	solved := map[matchv1.GameKind][]string{}
	err := s.db.Query(ctx, func(row store.Row) error {
		var (
			kind matchv1.GameKind
			day  string
		)
		err := row.Scan(&kind, &day)
		solved[kind] = append(solved[kind], day)
		solved[anyKind] = append(solved[anyKind], day)
		return err
	}, `SELECT b.kind, b.day FROM board_entries e JOIN boards b ON b.id = e.board
		WHERE e.player = $1 AND e.solved > 0 AND b.day <> '' ORDER BY b.day`, player)
	if err != nil {
		return nil, err
	}
	today := s.calendarOf(realm).Today()
	reply := &playersv1.GetStreaksResponse{Overall: streakOf(anyKind, solved[anyKind], today)}
	for _, kind := range kinds {
		reply.Streaks = append(reply.Streaks, streakOf(kind, solved[kind], today))
	}
	return reply, nil
}

// streakOf counts runs in days, which are in order and may repeat.
func streakOf(kind matchv1.GameKind, days []string, today string) *playersv1.Streak {
	streak := &playersv1.Streak{Kind: kind}
	var run int32
	for _, day := range days {
		switch streak.LastDay {
		case day:
		case dayBefore(day):
			run++
		default:
			run = 1
		}
		streak.LastDay, streak.Longest = day, max(streak.Longest, run)
	}
	if streak.LastDay >= dayBefore(today) {
		streak.Current = run
	}
	streak.SolvedToday = streak.LastDay == today
	return streak
}

func dayBefore(day string) string { return calendar.AddDays(day, -1) }
