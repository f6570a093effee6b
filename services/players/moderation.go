package players

import (
	"context"

	"cmp"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/deletion"
	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// ListPlayers lists a backend's players.
func (s *Service) ListPlayers(ctx context.Context, request *playersv1.ListPlayersRequest) (*playersv1.ListPlayersResponse, error) {
	backend, err := auth.RequireBackendItself(ctx)
	if err != nil {
		return nil, err
	}
	type playerPlace struct {
		ID string `json:"id"`
	}
	var start playerPlace
	if err := readPageToken(request.GetPageToken(), &start); err != nil {
		return nil, err
	}
	filter, size := `present`, pageSize(request.GetPageSize())
	if request.GetModerated() {
		filter += ` AND (hidden OR name_locked OR banned)`
	}
	players, err := store.All(ctx, s.db, scanProfile,
		`SELECT `+profileColumns+` FROM players WHERE realm = $1 AND id >= $2 AND `+filter+` ORDER BY id LIMIT $3`, backend.Realm, start.ID, size+1)
	reply := &playersv1.ListPlayersResponse{}
	players, reply.NextPageToken = cutPage(players, size, func(next profile) any { return playerPlace{next.id} })
	for _, player := range players {
		reply.Players = append(reply.Players, player.messageFor(ctx))
	}
	return reply, err
}

// ModeratePlayer hides a player, locks their name or bans them, or undoes that.
func (s *Service) ModeratePlayer(ctx context.Context, request *playersv1.ModeratePlayerRequest) (*playersv1.ModeratePlayerResponse, error) {
	// A backend may name the player by acting for them. That is its only way to one who is deleted or yet to come.
	requireCaller := auth.RequireBackendItself
	if id := request.GetId(); id == me || id == auth.FromContext(ctx).Player {
		requireCaller = auth.RequireBackend
	}
	if _, err := requireCaller(ctx); err != nil {
		return nil, err
	}
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	player, err = s.moderate(ctx, player, func(p *profile) {
		p.hidden = *cmp.Or(request.Hidden, &p.hidden)
		p.nameLocked = *cmp.Or(request.NameLocked, &p.nameLocked)
		p.banned = *cmp.Or(request.Banned, &p.banned)
	})
	return &playersv1.ModeratePlayerResponse{Player: player.messageFor(ctx)}, err
}

// renameLocked changes a locked name, which the other services must hear of.
func (s *Service) renameLocked(ctx context.Context, player profile, name string) (profile, error) {
	if err := auth.CheckDisplayName(name); err != nil {
		return profile{}, err
	}
	return s.moderate(ctx, player, func(p *profile) { p.name = name })
}

// moderate changes a player's row, and brings the boards and the log of restrictions into line with it.
func (s *Service) moderate(ctx context.Context, loaded profile, change func(*profile)) (player profile, err error) {
	var restriction *playersv1.Restriction
	err = s.writeInOrder(ctx, func(tx store.Querier) (err error) {
		if player, err = lockPlayer(ctx, tx, loaded.realm, loaded.id); err != nil {
			return err
		}
		if !player.deleteTime.Equal(loaded.deleteTime) {
			return errDeletedMeanwhile
		}
		player.user = loaded.user
		change(&player)
		// A player without a name keeps NULL, which lets their first named seat name them.
		_, err = tx.Exec(ctx, `
			UPDATE players SET user_id = $2, present = TRUE, hidden = $4, name_locked = $5, banned = $6,
				name = CASE WHEN name IS NULL THEN NULLIF($3, '') ELSE $3 END
			WHERE id = $1`, player.id, player.user, player.name, player.hidden, player.nameLocked, player.banned)
		if err != nil {
			return err
		}
		if err := moveEntries(ctx, tx, player); err != nil {
			return err
		}
		restriction, err = s.logRestriction(ctx, tx, player.restriction())
		return err
	})
	if err == nil {
		s.config.Verifier.Restrict(restriction)
	}
	return player, err
}

func (p profile) restriction() *playersv1.Restriction {
	restriction := &playersv1.Restriction{Realm: p.realm, PlayerId: p.id, Banned: p.banned}
	if p.nameLocked {
		restriction.LockedName = &p.name
	}
	return restriction
}

// logRestriction gives a restriction its number, and stores it for every service to find.
func (s *Service) logRestriction(ctx context.Context, tx store.Querier, r *playersv1.Restriction) (_ *playersv1.Restriction, err error) {
	if r.Number, err = nextNumber(ctx, tx, s.now()); err != nil {
		return nil, err
	}
	return r, deletion.KeepRestriction(ctx, tx, r)
}

// ListRestrictions reads the log of restrictions.
func (s *Service) ListRestrictions(ctx context.Context, request *playersv1.ListRestrictionsRequest) (*playersv1.ListRestrictionsResponse, error) {
	if _, err := auth.RequireService(ctx); err != nil {
		return nil, err
	}
	restrictions, err := deletion.StoredRestrictions(s.db)(ctx, request.GetAfterNumber())
	return &playersv1.ListRestrictionsResponse{Restrictions: restrictions}, err
}
