package players

import (
	"cmp"
	"context"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// boardPage is where a page of a leaderboard starts. It names the day, so that paging through
// "today" goes on past midnight.
type boardPage struct {
	Kind matchv1.GameKind `json:"kind"`
	Day  string           `json:"day"`
	place
}

// GetLeaderboard returns a page of a leaderboard.
func (s *Service) GetLeaderboard(ctx context.Context, request *playersv1.GetLeaderboardRequest) (*playersv1.GetLeaderboardResponse, error) {
	require := auth.RequireRealm
	if request.GetAroundMe() {
		require = auth.RequirePlayer
	}
	caller, err := require(ctx)
	if err != nil {
		return nil, err
	}
	start, err := s.pageAsked(request)
	if err != nil {
		return nil, err
	}
	asked := board{caller.Realm, start.Kind, start.Day}
	id, total, err := asked.find(ctx, s.db)
	if err != nil {
		return nil, err
	}
	mine, placed, err := id.placeOf(ctx, s.db, caller.Player)
	if err != nil {
		return nil, err
	}

	size := pageSize(request.GetPageSize())
	if placed && request.GetAroundMe() && request.GetPageToken() == "" {
		if start.place, err = id.above(ctx, s.db, mine, (size-1)/2); err != nil {
			return nil, err
		}
	}
	page, err := id.read(ctx, s.db, start.place, size+1)
	if err != nil {
		return nil, err
	}
	reply := &playersv1.GetLeaderboardResponse{TotalSize: total, Day: asked.day}
	for _, row := range page[:min(size, len(page))] {
		reply.Entries = append(reply.Entries, asked.entry(row, caller))
	}
	if len(page) > size {
		reply.NextPageToken = writePageToken(boardPage{asked.kind, asked.day, page[size].place})
	}

	isMine := func(row standing) bool { return row.Player == caller.Player }
	if placed && !slices.ContainsFunc(page, isMine) {
		if page, err = id.read(ctx, s.db, mine, 1); err != nil {
			return nil, err
		}
	}
	if i := slices.IndexFunc(page, isMine); i >= 0 {
		reply.Me = asked.entry(page[i], caller)
	}
	return reply, nil
}

func (s *Service) pageAsked(request *playersv1.GetLeaderboardRequest) (boardPage, error) {
	asked := boardPage{Kind: request.GetKind(), Day: allTime, place: top}
	day := cmp.Or(request.GetDay(), "today")
	if !request.GetAllTime() {
		var err error
		if asked.Day, err = s.config.Calendar.Day(day); err != nil {
			return boardPage{}, err
		}
	} else if request.GetDay() != "" {
		return boardPage{}, refusal.Invalid("CONFLICTING_FIELDS", "give day or all_time, not both")
	}

	resumed := asked
	if err := readPageToken(request.GetPageToken(), &resumed); err != nil {
		return boardPage{}, err
	}
	pastMidnight := day == "today" && !request.GetAllTime() && resumed.Day == dayBefore(asked.Day)
	if resumed.Kind != asked.Kind || resumed.Day != asked.Day && !pastMidnight {
		return boardPage{}, errPageToken
	}
	return resumed, nil
}

// entry returns a row as the viewer may see it.
func (b board) entry(row standing, viewer auth.Caller) *playersv1.LeaderboardEntry {
	entry := &playersv1.LeaderboardEntry{
		Rank:        row.rank,
		Player:      &playersv1.Player{Id: row.Player, DisplayName: row.name, Realm: b.realm},
		Score:       row.score,
		SolvedCount: row.solved,
		MoveCount:   row.moves,
		HintCount:   row.hints,
	}
	if viewer.Kind == auth.Backend || viewer.Player == row.Player {
		entry.Player.User = row.user
	}
	if b.day != allTime && row.solved > 0 {
		entry.Elapsed = durationpb.New(time.Duration(row.Key&unsolvedSeconds) * time.Second)
	}
	return entry
}
