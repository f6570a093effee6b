package players

import (
	"cmp"
	"context"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// leaderboardPage is where a page of a leaderboard starts. It names the day, so that paging through
// "today" goes on past midnight.
type leaderboardPage struct {
	Kind matchv1.GameKind `json:"kind"`
	Day  string           `json:"day"`
	Span string           `json:"span,omitempty"`
	place
}

var spans = map[playersv1.Period]string{playersv1.Period_PERIOD_WEEK: weekSpan, playersv1.Period_PERIOD_MONTH: monthSpan}

// GetLeaderboard returns a page of a leaderboard.
func (s *Service) GetLeaderboard(ctx context.Context, request *playersv1.GetLeaderboardRequest) (*playersv1.GetLeaderboardResponse, error) {
	caller, err := leaderboardReader(ctx, request)
	if err != nil {
		return nil, err
	}
	start, err := pageAsked(s.calendarOf(caller.Realm), request)
	if err != nil {
		return nil, err
	}
	chosen, err := playersAsked(caller, request)
	if err != nil {
		return nil, err
	}
	asked := leaderboard{realm: caller.Realm, kind: start.Kind, day: start.Day, span: start.Span}
	page, err := asked.page(ctx, s.db, chosen, caller.Player, start.place, request)
	if err != nil {
		return nil, err
	}
	reply := &playersv1.GetLeaderboardResponse{TotalSize: page.total, Day: asked.day, NextPageToken: page.nextToken}
	for _, row := range page.rows {
		reply.Entries = append(reply.Entries, asked.entry(row, caller))
	}
	if page.mine != nil {
		reply.Me = asked.entry(*page.mine, caller)
	}
	return reply, nil
}

func pageAsked(days calendar.Calendar, request *playersv1.GetLeaderboardRequest) (leaderboardPage, error) {
	asked := leaderboardPage{Kind: request.GetKind(), Day: allTime, Span: spans[request.GetPeriod()], place: top}
	// atMidnight is the board that a token from before midnight names.
	atMidnight := allTime
	if !request.GetAllTime() {
		text := cmp.Or(request.GetDay(), "today")
		day, err := days.Day(text)
		if err != nil {
			return leaderboardPage{}, err
		}
		asked.Day = leaderboard{day: day}.spanning(asked.Span).day
		if atMidnight = asked.Day; text == "today" {
			atMidnight = leaderboard{day: dayBefore(day)}.spanning(asked.Span).day
		}
	} else if request.GetDay() != "" || request.GetPeriod() != playersv1.Period_PERIOD_UNSPECIFIED {
		return leaderboardPage{}, refusal.Invalid("CONFLICTING_FIELDS", "give day and period, or all_time, not both")
	}
	if request.GetPageToken() == "" {
		return asked, nil
	}

	var resumed leaderboardPage
	if err := readPageToken(request.GetPageToken(), &resumed); err != nil {
		return leaderboardPage{}, err
	}
	if resumed.Kind != asked.Kind || resumed.Span != asked.Span || resumed.Day != asked.Day && resumed.Day != atMidnight {
		return leaderboardPage{}, errPageToken
	}
	return resumed, nil
}

// playersAsked returns the ids of those to rank, or none for everybody.
func playersAsked(caller auth.Caller, request *playersv1.GetLeaderboardRequest) ([]string, error) {
	players := slices.Clone(request.GetPlayerIds())
	for _, user := range request.GetUsers() {
		if err := auth.CheckUser(user); err != nil {
			return nil, err
		}
		players = append(players, auth.PlayerID(caller.Realm, user))
	}
	return players, nil
}

// entry returns a row as the viewer may see it.
func (b leaderboard) entry(row standing, viewer auth.Caller) *playersv1.LeaderboardEntry {
	entry := &playersv1.LeaderboardEntry{
		Rank:        row.rank,
		Player:      b.player(row, viewer),
		Score:       row.score,
		SolvedCount: row.solved,
		MoveCount:   row.moves,
		HintCount:   row.hints,
	}
	if b.span == "" && b.day != allTime && row.solved > 0 {
		entry.Elapsed = durationpb.New(time.Duration(row.Key&unsolvedSeconds) * time.Second)
	}
	return entry
}

func (b leaderboard) player(row standing, viewer auth.Caller) *playersv1.Player {
	player := &playersv1.Player{Id: row.Player, DisplayName: auth.TidyName(row.name), Realm: b.realm}
	if viewer.Kind == auth.Backend || viewer.Player == row.Player {
		player.User = row.user
	}
	return player
}
