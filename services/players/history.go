package players

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// historyPlace is where a page of history starts.
type historyPlace struct {
	EndTime int64  `json:"end"`
	GameID  string `json:"game"`
}

// ListHistory lists a player's finished games.
func (s *Service) ListHistory(ctx context.Context, request *playersv1.ListHistoryRequest) (*playersv1.ListHistoryResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	return s.historyPage(ctx, player.id, request)
}

func (s *Service) historyPage(ctx context.Context, player string, request *playersv1.ListHistoryRequest) (*playersv1.ListHistoryResponse, error) {
	start := historyPlace{EndTime: math.MaxInt64}
	if err := readPageToken(request.GetPageToken(), &start); err != nil {
		return nil, err
	}
	size := pageSize(request.GetPageSize())
	rows, err := store.All(ctx, s.db, scanHistory, `
		SELECT h.end_time, h.game_id, h.entry, COALESCE(h.opponent, ''), COALESCE(p.name, '')
		FROM history h LEFT JOIN players p ON p.id = h.opponent
		WHERE h.player = $1 AND (h.end_time, h.game_id) <= ($2, $3) AND ($4 = 0 OR h.kind = $4)
		ORDER BY h.end_time DESC, h.game_id DESC LIMIT $5`,
		player, start.EndTime, start.GameID, int32(request.GetKind()), size+1)
	if err != nil {
		return nil, err
	}
	page := &playersv1.ListHistoryResponse{}
	rows, page.NextPageToken = cutPage(rows, size, func(next historyRow) any { return next.historyPlace })
	for _, row := range rows {
		if entry := s.readEntry(row.GameID, row.stored); entry != nil {
			entry.OpponentId, entry.OpponentName = row.opponent, auth.TidyName(row.opponentName)
			page.Entries = append(page.Entries, entry)
		}
	}
	return page, nil
}

type historyRow struct {
	historyPlace
	stored                 []byte
	opponent, opponentName string
}

func scanHistory(row store.Row) (h historyRow, err error) {
	err = row.Scan(&h.EndTime, &h.GameID, &h.stored, &h.opponent, &h.opponentName)
	return h, err
}

// readEntry decodes the stored entry for a game, or returns nil if it is damaged.
func (s *Service) readEntry(gameID string, stored []byte) *playersv1.HistoryEntry {
	entry := &playersv1.HistoryEntry{}
	err := proto.Unmarshal(stored, entry)
	if err == nil && entry.GetGameId() != gameID {
		err = errors.New("its entry is not this game's")
	}
	// A time out of range would fail the JSON of the whole reply.
	if err = cmp.Or(err, entry.GetEndTime().CheckValid(), entry.GetElapsed().CheckValid()); err != nil {
		s.passOver("history", gameID, err)
		return nil
	}
	return entry
}

// addHistory reports whether the game is new to the player's history.
func addHistory(ctx context.Context, tx store.Querier, player string, entry *playersv1.HistoryEntry, opponent sql.NullString) (bool, error) {
	stored, err := proto.Marshal(entry)
	if err != nil {
		return false, err
	}
	added, err := tx.Exec(ctx, `
		INSERT INTO history (player, kind, game_id, end_time, opponent, entry) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT DO NOTHING`,
		player, int32(entry.GetKind()), entry.GetGameId(), entry.GetEndTime().AsTime().UnixMicro(), opponent, stored)
	return added == 1, err
}
