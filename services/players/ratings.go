package players

import (
	"context"

	"math"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// This file reads the ratings that rate.go writes.

// message returns the rating as it stands now, which is less certain than just after the last game.
func (r rating) message(now time.Time) *playersv1.Rating {
	skill := r.skill.Rested(r.idleAt(now))
	return &playersv1.Rating{
		Kind: r.kind, Rating: int32(skill.Rating), Deviation: int32(skill.Deviation), Provisional: skill.Provisional(), GameCount: r.games,
	}
}

// ListRatings returns a player's ratings.
func (s *Service) ListRatings(ctx context.Context, request *playersv1.ListRatingsRequest) (*playersv1.ListRatingsResponse, error) {
	id := request.GetId()
	if auth.FromContext(ctx).Kind != auth.Service {
		player, err := s.subject(ctx, id)
		if err != nil {
			return nil, err
		}
		id = player.id
	}
	ratings, err := s.ratings(ctx, id)
	return &playersv1.ListRatingsResponse{Ratings: ratings}, err
}

func (s *Service) ratings(ctx context.Context, player string) (ratings []*playersv1.Rating, err error) {
	rows, err := store.All(ctx, s.db, scanRating, `SELECT `+ratingColumns+` FROM ratings WHERE player = $1 ORDER BY kind`, player)
	for _, row := range rows {
		ratings = append(ratings, row.message(s.now()))
	}
	return ratings, err
}

// ListRatingHistory lists a player's rating after each game.
func (s *Service) ListRatingHistory(ctx context.Context, request *playersv1.ListRatingHistoryRequest) (*playersv1.ListRatingHistoryResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	start := logPlace{math.MaxInt64}
	if err := readPageToken(request.GetPageToken(), &start); err != nil {
		return nil, err
	}
	type ratedRow struct {
		historyRow
		number            int64
		rating, deviation int32
	}
	size := pageSize(request.GetPageSize())
	rows, err := store.All(ctx, s.db, func(row store.Row) (r ratedRow, err error) {
		err = row.Scan(&r.number, &r.GameID, &r.stored, &r.rating, &r.deviation)
		return r, err
	}, `SELECT number, game_id, entry, rating, deviation FROM history
		WHERE player = $1 AND kind = $2 AND rating IS NOT NULL AND number <= $3 ORDER BY number DESC LIMIT $4`,
		player.id, int32(request.GetKind()), start.Number, size+1)
	reply := &playersv1.ListRatingHistoryResponse{}
	rows, reply.NextPageToken = cutPage(rows, size, func(next ratedRow) any { return logPlace{next.number} })
	for _, row := range rows {
		if entry := s.readEntry(row.GameID, row.stored); entry != nil {
			reply.Points = append(reply.Points, &playersv1.RatingPoint{
				GameId: row.GameID, EndTime: entry.GetEndTime(), Verdict: entry.GetVerdict(), Rating: row.rating, Deviation: row.deviation,
			})
		}
	}
	return reply, err
}

// GetHeadToHead counts a player's results against one opponent.
func (s *Service) GetHeadToHead(ctx context.Context, request *playersv1.GetHeadToHeadRequest) (*playersv1.GetHeadToHeadResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	records, err := store.All(ctx, s.db, func(row store.Row) (*playersv1.HeadToHead, error) {
		record := &playersv1.HeadToHead{}
		return record, row.Scan(&record.Kind, &record.Wins, &record.Losses, &record.Draws)
	}, `SELECT kind, COUNT(*) FILTER (WHERE verdict = $4), COUNT(*) FILTER (WHERE verdict = $5), COUNT(*) FILTER (WHERE verdict = $6)
		FROM history WHERE player = $1 AND opponent = $2 AND verdict IS NOT NULL AND (rating IS NOT NULL OR NOT $3)
		GROUP BY kind ORDER BY kind`,
		player.id, request.GetOpponentId(), request.GetRated(),
		int32(matchv1.Verdict_VERDICT_WIN), int32(matchv1.Verdict_VERDICT_LOSS), int32(matchv1.Verdict_VERDICT_DRAW))
	return &playersv1.GetHeadToHeadResponse{Records: records}, err
}

// GetLadder returns a page of a realm's players by rating.
func (s *Service) GetLadder(ctx context.Context, request *playersv1.GetLadderRequest) (*playersv1.GetLadderResponse, error) {
	caller, err := leaderboardReader(ctx, request)
	if err != nil {
		return nil, err
	}
	start := leaderboardPage{Kind: request.GetKind(), place: top}
	err = readPageToken(request.GetPageToken(), &start)
	if err != nil || start.Kind != request.GetKind() || request.GetPageToken() != "" && start.Span != ladderSpan {
		return nil, errPageToken
	}
	ladder := leaderboard{realm: caller.Realm, kind: start.Kind, span: ladderSpan}
	page, err := ladder.page(ctx, s.db, nil, caller.Player, start.place, request)
	if err != nil {
		return nil, err
	}
	players := []string{caller.Player}
	for _, row := range page.rows {
		players = append(players, row.Player)
	}
	ratings, err := s.ratingsOf(ctx, ladder.kind, players)
	entry := func(row standing) *playersv1.LadderEntry {
		return &playersv1.LadderEntry{Rank: row.rank, Player: ladder.player(row, caller), Rating: ratings[row.Player]}
	}
	reply := &playersv1.GetLadderResponse{TotalSize: page.total, NextPageToken: page.nextToken}
	for _, row := range page.rows {
		reply.Entries = append(reply.Entries, entry(row))
	}
	if page.mine != nil {
		reply.Me = entry(*page.mine)
	}
	return reply, err
}

func (s *Service) ratingsOf(ctx context.Context, kind matchv1.GameKind, players []string) (map[string]*playersv1.Rating, error) {
	list, args := inList(players, int32(kind))
	rows, err := store.All(ctx, s.db, scanRating, `SELECT `+ratingColumns+` FROM ratings WHERE kind = $1 AND player IN `+list, args...)
	ratings := make(map[string]*playersv1.Rating, len(rows))
	for _, row := range rows {
		ratings[row.player] = row.message(s.now())
	}
	return ratings, err
}
