package players

import (
	"context"

	"cmp"
	"strconv"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// ListResults reads a backend's feed. A cursor is the number of the last result that the caller has.
func (s *Service) ListResults(ctx context.Context, request *playersv1.ListResultsRequest) (*playersv1.ListResultsResponse, error) {
	backend, err := auth.RequireBackendItself(ctx)
	if err != nil {
		return nil, err
	}
	cursor, err := strconv.ParseInt(cmp.Or(request.GetCursor(), "0"), 10, 64)
	if err != nil || cursor < 0 {
		return nil, refusal.Invalid("INVALID_CURSOR", "cursor must be empty, or the cursor of an earlier reply")
	}
	reply := &playersv1.ListResultsResponse{}
	// A reply without results says that the caller has caught up, so a page of damaged rows is not sent.
	for len(reply.Results) == 0 {
		logged, err := s.resultsAfter(ctx, backend.Realm, cursor, pageSize(request.GetPageSize()))
		if err != nil {
			return nil, err
		}
		if len(logged) == 0 {
			break
		}
		for _, game := range logged {
			if cursor = game.number; game.result != nil {
				reply.Results = append(reply.Results, game.result)
			}
		}
	}
	reply.Cursor = strconv.FormatInt(cursor, 10)
	return reply, nil
}

// loggedResult is an entry of the feed. Its result is nil if its rows are damaged.
type loggedResult struct {
	number int64
	result *playersv1.GameResult
}

type feedRow struct {
	number int64
	gameID string
	stored []byte
	rating *int32
	player profile
}

// resultsAfter returns a realm's next results. They are put together as they are read, and so show nobody
// who has been deleted.
func (s *Service) resultsAfter(ctx context.Context, realm string, after int64, count int) ([]loggedResult, error) {
	rows, err := store.All(ctx, s.db, func(row store.Row) (r feedRow, err error) {
		p := &r.player
		err = row.Scan(&r.number, &r.gameID, &r.stored, &r.rating, &p.id, &p.user, &p.name, &p.hidden, &p.nameLocked, &p.banned)
		p.realm, p.name = realm, auth.TidyName(p.name)
		return r, err
	}, `SELECT h.number, h.game_id, h.entry, h.rating, p.id, p.user_id, COALESCE(p.name, ''), p.hidden, p.name_locked, p.banned
		FROM history h JOIN players p ON p.id = h.player
		WHERE h.realm = $1 AND h.number > $2 ORDER BY h.number, h.player LIMIT $3`, realm, after, 2*count)
	// A game has at most two rows, so the first count games are whole.
	games := runsOf(rows, func(row feedRow) int64 { return row.number })
	logged := make([]loggedResult, min(count, len(games)))
	for i := range logged {
		logged[i] = loggedResult{games[i][0].number, s.resultOf(games[i])}
	}
	return logged, err
}

func (s *Service) resultOf(rows []feedRow) (result *playersv1.GameResult) {
	for _, row := range rows {
		entry := s.readEntry(row.gameID, row.stored)
		if entry == nil {
			continue
		}
		if result == nil {
			result = &playersv1.GameResult{
				Kind:      entry.GetKind(),
				GameId:    entry.GetGameId(),
				Mode:      entry.GetMode(),
				Ending:    entry.GetEnding(),
				Daily:     entry.GetDaily(),
				Rated:     entry.GetRated(),
				Elapsed:   entry.GetElapsed(),
				EndTime:   entry.GetEndTime(),
				BotLevel:  entry.GetBotLevel(),
				ShareText: entry.GetShareText(),
			}
		}
		player := row.player.message()
		player.Hidden = row.player.hidden
		result.Players = append(result.Players, &playersv1.PlayerResult{
			Player:    player,
			Verdict:   entry.GetVerdict(),
			Score:     entry.GetScore(),
			MoveCount: entry.GetMoveCount(),
			HintCount: entry.GetHintCount(),
			Counted:   entry.GetCounted(),
			Ranked:    entry.GetRanked(),
			Rating:    row.rating,
		})
	}
	return result
}
