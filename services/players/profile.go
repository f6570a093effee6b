package players

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// me stands for the acting player in a request's id.
const me = "me"

// profile is a player's row.
type profile struct {
	id, realm, user, name string
	// present is false until something is stored about the player, and again after a deletion.
	present bool
	// deleteTime is when the player was last deleted, or zero.
	deleteTime time.Time
}

func (p profile) message() *playersv1.Player {
	return &playersv1.Player{Id: p.id, DisplayName: p.name, Realm: p.realm, User: p.user}
}

// after returns now, or if a clock behind another makes that too early, the first moment that is
// after the player's deletion.
func (p profile) after(now time.Time) time.Time {
	if first := p.deleteTime.Add(time.Microsecond); now.Before(first) {
		return first
	}
	return now
}

// GetPlayer returns a player.
func (s *Service) GetPlayer(ctx context.Context, request *playersv1.GetPlayerRequest) (*playersv1.GetPlayerResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	return &playersv1.GetPlayerResponse{Player: player.message()}, nil
}

// RenamePlayer changes a player's name.
func (s *Service) RenamePlayer(ctx context.Context, request *playersv1.RenamePlayerRequest) (*playersv1.RenamePlayerResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	if err := s.saveProfile(ctx, &player, request.DisplayName); err != nil {
		return nil, err
	}
	reply := &playersv1.RenamePlayerResponse{Player: player.message()}
	if caller := auth.FromContext(ctx); caller.Kind != auth.Backend {
		caller.Name = request.GetDisplayName()
		if reply.Token, err = s.config.Keys.Sign(caller); err != nil {
			return nil, err
		}
	}
	return reply, nil
}

// subject returns the player whom a request's id names, if the caller may reach them. This is the
// one gate before a player's own data.
func (s *Service) subject(ctx context.Context, id string) (profile, error) {
	caller, err := auth.RequireRealm(ctx)
	if err != nil {
		return profile{}, err
	}
	if id == me || id == caller.Player {
		return s.actingPlayer(ctx)
	}
	if caller.Kind == auth.Backend {
		player, err := loadProfile(ctx, s.db, id)
		if err != nil || player.present && player.realm == caller.Realm {
			return player, err
		}
	}
	return profile{}, refusal.NotFound("PLAYER_NOT_FOUND", "you have no player with the id %q", id)
}

// actingPlayer returns the caller's player. A backend's user exists before any row does.
func (s *Service) actingPlayer(ctx context.Context) (profile, error) {
	caller, err := auth.RequirePlayer(ctx)
	if err != nil {
		return profile{}, err
	}
	player, err := loadProfile(ctx, s.db, caller.Player)
	if err != nil {
		return profile{}, err
	}
	player.realm, player.user = caller.Realm, caller.User
	if !player.deleteTime.IsZero() {
		return player, caller.CheckDeleted(player.deleteTime)
	}
	return player, nil
}

func loadProfile(ctx context.Context, db store.Querier, id string) (player profile, err error) {
	var deleteTime int64
	player.id = id
	err = db.QueryRow(ctx, `SELECT realm, user_id, COALESCE(name, ''), present, delete_time FROM players WHERE id = $1`, id).
		Scan(&player.realm, &player.user, &player.name, &player.present, &deleteTime)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	player.deleteTime = timeOf(deleteTime)
	return player, err
}

// saveProfile stores a player, and a new name if there is one, unless the player has been deleted
// since being loaded.
func (s *Service) saveProfile(ctx context.Context, player *profile, name *string) error {
	if name != nil {
		player.name = *name
	}
	if err := auth.CheckDisplayName(player.name); err != nil {
		return err
	}
	saved, err := s.db.Exec(ctx, `
		INSERT INTO players (id, realm, user_id, name, present) VALUES ($1, $2, $3, $4, TRUE)
		ON CONFLICT (id) DO UPDATE SET user_id = excluded.user_id, name = COALESCE(excluded.name, players.name), present = TRUE
		WHERE players.delete_time = $5`,
		player.id, player.realm, player.user, name, microsOf(player.deleteTime))
	if err == nil && saved == 0 {
		return refusal.Stale("PLAYER_DELETED", "the player was deleted during the call")
	}
	return err
}

// lockPlayer holds a player's row until tx ends, making an empty one if need be, so that a result
// and a deletion never overlap. It returns when the player was last deleted.
func lockPlayer(ctx context.Context, tx store.Querier, realm, id string) (deleteTime time.Time, err error) {
	micros, err := store.Column[int64](tx.QueryRow(ctx, `
		INSERT INTO players (id, realm, user_id, present) VALUES ($1, $2, '', FALSE)
		ON CONFLICT (id) DO UPDATE SET present = players.present
		RETURNING delete_time`, id, realm))
	return timeOf(micros), err
}

// timeOf reads a stored time, in which 0 is never.
func timeOf(micros int64) time.Time {
	if micros == 0 {
		return time.Time{}
	}
	return time.UnixMicro(micros)
}

func microsOf(at time.Time) int64 {
	if at.IsZero() {
		return 0
	}
	return at.UnixMicro()
}
