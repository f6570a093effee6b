package players

import (
	"context"
	"database/sql"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// ListRecords lists a player's totals and bests.
func (s *Service) ListRecords(ctx context.Context, request *playersv1.ListRecordsRequest) (*playersv1.ListRecordsResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	records, err := s.records(ctx, player.id, request.GetKind())
	if err != nil {
		return nil, err
	}
	return &playersv1.ListRecordsResponse{Records: records}, nil
}

func (s *Service) records(ctx context.Context, player string, kind matchv1.GameKind) ([]*playersv1.Record, error) {
	var records []*playersv1.Record
	err := s.db.Query(ctx, func(row store.Row) error {
		// SQLite lets a column hold a value of any type.
		if record, err := scanRecord(row); err != nil {
			s.passOver("records", player, err)
		} else {
			records = append(records, record)
		}
		return nil
	}, `
		SELECT kind, mode, opponent, bot_level, wins, losses, draws, best_score, best_time, fewest_moves
		FROM records WHERE player = $1 AND ($2 = 0 OR kind = $2)
		ORDER BY kind, mode, opponent, bot_level`, player, int32(kind))
	return records, err
}

func scanRecord(row store.Row) (*playersv1.Record, error) {
	var bestTime sql.NullInt64
	r := &playersv1.Record{}
	err := row.Scan(&r.Kind, &r.Mode, &r.Opponent, &r.BotLevel, &r.Wins, &r.Losses, &r.Draws, &r.BestScore, &bestTime, &r.FewestMoves)
	if bestTime.Valid {
		r.BestTime = durationpb.New(time.Duration(bestTime.Int64) * time.Microsecond)
	}
	return r, err
}

func addToRecord(ctx context.Context, tx store.Querier, player string, entry *playersv1.HistoryEntry) error {
	tally := map[matchv1.Verdict]int{entry.GetVerdict(): 1}
	// A hint, an opponent who resigns at once, or a codemaker's win would set a best that no play could match.
	earned := entry.GetVerdict() == matchv1.Verdict_VERDICT_WIN && entry.GetEnding() == matchv1.Ending_ENDING_PLAYED &&
		entry.GetHintCount() == 0 && entry.GetMoveCount() > 0
	_, err := tx.Exec(ctx, `
		INSERT INTO records AS r (player, kind, mode, opponent, bot_level, wins, losses, draws, best_score, best_time, fewest_moves)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (player, kind, mode, opponent, bot_level) DO UPDATE SET
			wins = r.wins + excluded.wins,
			losses = r.losses + excluded.losses,
			draws = r.draws + excluded.draws,
			best_score = CASE WHEN excluded.best_score > r.best_score THEN excluded.best_score ELSE r.best_score END,
			best_time = CASE WHEN r.best_time IS NULL OR excluded.best_time < r.best_time THEN excluded.best_time ELSE r.best_time END,
			fewest_moves = CASE WHEN r.fewest_moves IS NULL OR excluded.fewest_moves < r.fewest_moves THEN excluded.fewest_moves ELSE r.fewest_moves END`,
		player, int32(entry.GetKind()), entry.GetMode(), int32(entry.GetOpponent()), int32(entry.GetBotLevel()),
		tally[matchv1.Verdict_VERDICT_WIN], tally[matchv1.Verdict_VERDICT_LOSS], tally[matchv1.Verdict_VERDICT_DRAW], entry.GetScore(),
		sql.NullInt64{Int64: entry.GetElapsed().AsDuration().Microseconds(), Valid: earned},
		sql.NullInt32{Int32: entry.GetMoveCount(), Valid: earned})
	return err
}
