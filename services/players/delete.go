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
		if err := erase(ctx, tx, player); err != nil {
			return err
		}
		return s.sweep(ctx, tx, player.id)
	})
	if err != nil {
		return nil, err
	}
	s.config.Verifier.Forget(player.id, player.deleteTime)
	return &playersv1.DeletePlayerResponse{}, nil
}

func logDeletion(ctx context.Context, tx store.Querier, player profile) error {
	number, err := nextNumber(ctx, tx, player.deleteTime)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO deletions (number, realm, player, delete_time, swept) VALUES ($1, $2, $3, $4, TRUE)`,
		number, player.realm, player.id, player.deleteTime.UnixMicro())
	return err
}

// erase removes a player's name and results. Their history rows are their part of the feed and of webhooks' logs.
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
	return removeFromLeaderboards(ctx, tx, player.id)
}

// sweep removes an erased player from the tables that an older replica does not know of.
func (s *Service) sweep(ctx context.Context, tx store.Querier, id string) error {
	player, err := loadProfile(ctx, tx, id)
	if err != nil {
		return err
	}
	for _, statement := range []string{`DELETE FROM ratings WHERE player = $1`, `DELETE FROM passes WHERE player = $1`} {
		if _, err := tx.Exec(ctx, statement, id); err != nil {
			return err
		}
	}
	if player.nameLocked {
		// This replaces the name in every service's copy of the restrictions.
		if _, err := s.logRestriction(ctx, tx, player.restriction()); err != nil {
			return err
		}
	}
	return s.removePlays(ctx, tx, player)
}

// sweepAfterOthers finishes some of the deletions that older replicas have made, and returns how many.
func (s *Service) sweepAfterOthers(ctx context.Context, tx store.Querier) (int, error) {
	players, err := store.All(ctx, tx, store.Column[string], `
		UPDATE deletions SET swept = TRUE WHERE number IN (SELECT number FROM deletions WHERE NOT swept LIMIT $1)
		RETURNING player`, batchRows)
	for _, player := range players {
		if err := s.sweep(ctx, tx, player); err != nil {
			return 0, err
		}
	}
	return len(players), err
}

// ListDeletions reads the log of deletions.
func (s *Service) ListDeletions(ctx context.Context, request *playersv1.ListDeletionsRequest) (*playersv1.ListDeletionsResponse, error) {
	if _, err := auth.RequireService(ctx); err != nil {
		return nil, err
	}
	deletions, err := deletion.StoredLog(s.db)(ctx, request.GetAfterNumber())
	if err != nil {
		return nil, err
	}
	return &playersv1.ListDeletionsResponse{Deletions: deletions}, nil
}
