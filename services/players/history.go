package players

import (
	"context"
	"database/sql"
	"math"

	"google.golang.org/protobuf/proto"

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
	entries, err := store.All(ctx, s.db, scanHistory, `
		SELECT h.entry, COALESCE(h.opponent, ''), COALESCE(p.name, '')
		FROM history h LEFT JOIN players p ON p.id = h.opponent
		WHERE h.player = $1 AND (h.end_time, h.game_id) <= ($2, $3) AND ($4 = 0 OR h.kind = $4)
		ORDER BY h.end_time DESC, h.game_id DESC LIMIT $5`,
		player, start.EndTime, start.GameID, int32(request.GetKind()), size+1)
	if err != nil {
		return nil, err
	}
	page := &playersv1.ListHistoryResponse{Entries: entries}
	if len(entries) > size {
		next := entries[size]
		page.Entries = entries[:size]
		page.NextPageToken = writePageToken(historyPlace{next.GetEndTime().AsTime().UnixMicro(), next.GetGameId()})
	}
	return page, nil
}

func scanHistory(row store.Row) (*playersv1.HistoryEntry, error) {
	var stored []byte
	entry := &playersv1.HistoryEntry{}
	if err := row.Scan(&stored, &entry.OpponentId, &entry.OpponentName); err != nil {
		return nil, err
	}
	return entry, proto.UnmarshalOptions{Merge: true}.Unmarshal(stored, entry)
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
