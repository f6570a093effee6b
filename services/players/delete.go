package players

import (
	"context"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/deletion"
	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// DeletePlayer forgets a player here, and logs the deletion for the other services.
func (s *Service) DeletePlayer(ctx context.Context, request *playersv1.DeletePlayerRequest) (*playersv1.DeletePlayerResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	player.deleteTime = player.after(s.config.Calendar.Now())
	err = s.db.Write(ctx, func(tx store.Querier) error {
		if err := logDeletion(ctx, tx, player); err != nil {
			return err
		}
		return erase(ctx, tx, player)
	})
	if err != nil {
		return nil, err
	}
	s.config.Verifier.Forget(player.id, player.deleteTime)
	return &playersv1.DeletePlayerResponse{}, nil
}

// logDeletion numbers a deletion by the clock where it can. Then, even if this database is restored
// to an earlier state, new numbers are beyond any that a follower has seen.
func logDeletion(ctx context.Context, tx store.Querier, player profile) error {
	micros := player.deleteTime.UnixMicro()
	number, err := store.Column[int64](tx.QueryRow(ctx, `
		UPDATE last_deletion SET number = CASE WHEN number < $1 THEN $1 ELSE number + 1 END RETURNING number`, micros))
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO deletions (number, realm, player, delete_time) VALUES ($1, $2, $3, $4)`,
		number, player.realm, player.id, micros)
	return err
}

func erase(ctx context.Context, tx store.Querier, player profile) error {
	// This takes the player's lock, so it comes first.
	_, err := tx.Exec(ctx, `
		INSERT INTO players (id, realm, user_id, present, delete_time) VALUES ($1, $2, '', FALSE, $3)
		ON CONFLICT (id) DO UPDATE SET user_id = '', name = NULL, present = FALSE, delete_time = excluded.delete_time`,
		player.id, player.realm, player.deleteTime.UnixMicro())
	if err != nil {
		return err
	}
	for _, statement := range []string{
		`DELETE FROM history WHERE player = $1`,
		`UPDATE history SET opponent = NULL WHERE opponent = $1`,
		`DELETE FROM records WHERE player = $1`,
	} {
		if _, err := tx.Exec(ctx, statement, player.id); err != nil {
			return err
		}
	}
	return removeFromBoards(ctx, tx, player.id)
}

// ListDeletions reads the log of deletions.
func (s *Service) ListDeletions(ctx context.Context, request *playersv1.ListDeletionsRequest) (*playersv1.ListDeletionsResponse, error) {
	if _, err := auth.RequireService(ctx); err != nil {
		return nil, err
	}
	deletions, err := deletion.Table(s.db)(ctx, request.GetAfterNumber())
	if err != nil {
		return nil, err
	}
	return &playersv1.ListDeletionsResponse{Deletions: deletions}, nil
}
