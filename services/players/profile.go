package players

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// me stands for the acting player in a request's id.
const me = "me"

var errDeletedMeanwhile = refusal.Stale("PLAYER_DELETED", "the player was deleted during the call")

// profile is a player's row.
type profile struct {
	id, realm, user, name string
	// present is false until something is stored about the player, and again after a deletion.
	present bool
	// deleteTime is when the player was last deleted, or zero.
	deleteTime time.Time
	// These are the backend's orders, and outlast a deletion.
	hidden, nameLocked, banned bool
}

// message returns the player as they see themself, and so without whether they are hidden.
func (p profile) message() *playersv1.Player {
	return &playersv1.Player{Id: p.id, DisplayName: p.name, Realm: p.realm, User: p.user, NameLocked: p.nameLocked, Banned: p.banned}
}

// messageFor returns the player as the caller in ctx may see them.
func (p profile) messageFor(ctx context.Context) *playersv1.Player {
	message := p.message()
	message.Hidden = p.hidden && auth.FromContext(ctx).Kind == auth.Backend
	return message
}

// leaderboard returns the board of a day, or of all time, that the player's results go on.
func (p profile) leaderboard(kind matchv1.GameKind, day string) leaderboard {
	return leaderboard{realm: p.realm, kind: kind, day: day, hidden: p.hidden}
}

// after returns now, or if a clock behind another makes that too early, the first moment that is
// after the player's deletion.
func (p profile) after(now time.Time) time.Time {
	return match.Later(p.deleteTime.Add(time.Microsecond), now)
}

// GetPlayer returns a player.
func (s *Service) GetPlayer(ctx context.Context, request *playersv1.GetPlayerRequest) (*playersv1.GetPlayerResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	return &playersv1.GetPlayerResponse{Player: player.messageFor(ctx)}, nil
}

// RenamePlayer changes a player's name.
func (s *Service) RenamePlayer(ctx context.Context, request *playersv1.RenamePlayerRequest) (*playersv1.RenamePlayerResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	caller := auth.FromContext(ctx)
	switch {
	case !player.nameLocked:
		err = s.saveProfile(ctx, &player, request.DisplayName)
	case caller.Kind == auth.Backend:
		player, err = s.renameLocked(ctx, player, request.GetDisplayName())
	default:
		err = refusal.Forbidden("NAME_LOCKED", "your name has been locked, and only your site can change it")
	}
	if err != nil {
		return nil, err
	}
	reply := &playersv1.RenamePlayerResponse{Player: player.messageFor(ctx)}
	if caller.Kind != auth.Backend {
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

// profileColumns are what scanProfile reads.
const profileColumns = `id, realm, user_id, COALESCE(name, ''), present, delete_time, hidden, name_locked, banned`

func scanProfile(row store.Row) (p profile, err error) {
	var deleteTime int64
	err = row.Scan(&p.id, &p.realm, &p.user, &p.name, &p.present, &deleteTime, &p.hidden, &p.nameLocked, &p.banned)
	p.name, p.deleteTime = auth.TidyName(p.name), timeOf(deleteTime)
	return p, err
}

func loadProfile(ctx context.Context, db store.Querier, id string) (profile, error) {
	player, err := scanProfile(db.QueryRow(ctx, `SELECT `+profileColumns+` FROM players WHERE id = $1`, id))
	if errors.Is(err, sql.ErrNoRows) {
		return profile{id: id}, nil
	}
	return player, err
}

// saveProfile stores a player, unless they have been deleted since being loaded. It gives them a new
// name if there is one, and theirs is not locked.
func (s *Service) saveProfile(ctx context.Context, player *profile, name *string) error {
	if name != nil {
		if err := auth.CheckDisplayName(*name); err != nil {
			return err
		}
		if !player.nameLocked {
			player.name = *name
		}
	}
	saved, err := s.db.Exec(ctx, `
		INSERT INTO players (id, realm, user_id, name, present) VALUES ($1, $2, $3, $4, TRUE)
		ON CONFLICT (id) DO UPDATE SET user_id = excluded.user_id, present = TRUE,
			name = CASE WHEN players.name_locked THEN players.name ELSE COALESCE(excluded.name, players.name) END
		WHERE players.delete_time = $5`,
		player.id, player.realm, player.user, name, microsOf(player.deleteTime))
	if err == nil && saved == 0 {
		return errDeletedMeanwhile
	}
	return err
}

// lockPlayer holds a player's row until tx ends, making an empty one if need be, so that a result
// never overlaps with the player's deletion or hiding.
func lockPlayer(ctx context.Context, tx store.Querier, realm, id string) (profile, error) {
	return scanProfile(tx.QueryRow(ctx, `
		INSERT INTO players (id, realm, user_id, present) VALUES ($1, $2, '', FALSE)
		ON CONFLICT (id) DO UPDATE SET present = players.present
		RETURNING `+profileColumns, id, realm))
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
