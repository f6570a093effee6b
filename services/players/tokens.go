package players

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const defaultLifetime = time.Hour

var errGuestsOff = refusal.Forbidden("GUESTS_OFF", "this server takes no guests: get a token from the site or bot that runs it")

// CreateGuest makes a player and a token.
func (s *Service) CreateGuest(ctx context.Context, request *playersv1.CreateGuestRequest) (*playersv1.CreateGuestResponse, error) {
	if s.config.NoGuests {
		return nil, errGuestsOff
	}
	guest := profile{id: auth.PlayerID(auth.GuestRealm, rand.Text()), realm: auth.GuestRealm}
	if err := s.saveProfile(ctx, &guest, &request.DisplayName); err != nil {
		return nil, err
	}
	token, expires, err := s.mint(guest, auth.Term{}, auth.GuestLifetime)
	if err != nil {
		return nil, err
	}
	return &playersv1.CreateGuestResponse{Player: guest.message(), Token: token, ExpireTime: expires}, nil
}

// RenewToken gives a guest a new token.
func (s *Service) RenewToken(ctx context.Context, _ *playersv1.RenewTokenRequest) (*playersv1.RenewTokenResponse, error) {
	guest, err := s.actingGuest(ctx)
	if err != nil {
		return nil, err
	}
	token, expires, err := s.mint(guest, auth.Term{}, auth.GuestLifetime)
	if err != nil {
		return nil, err
	}
	return &playersv1.RenewTokenResponse{Player: guest.message(), Token: token, ExpireTime: expires}, nil
}

// actingGuest is the gate before the calls that prolong a guest's life.
func (s *Service) actingGuest(ctx context.Context) (profile, error) {
	caller, err := auth.RequireRealm(ctx)
	switch {
	case err != nil:
		return profile{}, err
	case caller.Kind != auth.Guest:
		return profile{}, refusal.Forbidden("GUEST_REQUIRED", "this call is for guests: a user gets a new token from their backend")
	case s.config.NoGuests:
		return profile{}, errGuestsOff
	}
	return s.actingPlayer(ctx)
}

// CreateToken mints a token for a backend's user.
func (s *Service) CreateToken(ctx context.Context, request *playersv1.CreateTokenRequest) (*playersv1.CreateTokenResponse, error) {
	backend, err := auth.RequireBackend(ctx)
	if err != nil {
		return nil, err
	}
	user, err := s.actingPlayer(ctx)
	if err != nil {
		return nil, err
	}
	if user.banned {
		return nil, auth.ErrBanned
	}
	// A site mints a token for every page that it serves, so a known user under the same name costs no write.
	if !user.present || request.DisplayName != nil && !user.nameLocked && request.GetDisplayName() != user.name {
		if err := s.saveProfile(ctx, &user, request.DisplayName); err != nil {
			return nil, err
		}
	}
	lifetime := cmp.Or(request.GetTtl().AsDuration(), defaultLifetime)
	token, expires, err := s.mint(user, auth.Term{Granted: backend.Term.Granted}, lifetime, request.GetScopes()...)
	if err != nil {
		return nil, err
	}
	return &playersv1.CreateTokenResponse{Player: user.messageFor(ctx), Token: token, ExpireTime: expires}, nil
}

// CreateEditorToken mints a token for whoever chooses a backend's daily puzzles.
func (s *Service) CreateEditorToken(ctx context.Context, request *playersv1.CreateEditorTokenRequest) (*playersv1.CreateEditorTokenResponse, error) {
	backend, err := auth.RequireBackendItself(ctx)
	if err != nil {
		return nil, err
	}
	term := auth.Term{Granted: backend.Term.Granted, Issued: s.now()}
	term.Expires = expiry(term.Issued, cmp.Or(request.GetTtl().AsDuration(), defaultLifetime))
	token, err := s.config.Keys.Sign(auth.Caller{Kind: auth.Editor, Realm: backend.Realm, Term: term})
	return &playersv1.CreateEditorTokenResponse{Token: token, ExpireTime: timestamppb.New(term.Expires)}, err
}

// expiry is on a whole second, as tokens need. Rounding up keeps the shortest from being born dead.
func expiry(issued time.Time, lifetime time.Duration) time.Time {
	return issued.Add(lifetime + time.Second - 1).Truncate(time.Second)
}

// mint signs a player's token that starts now. term gives all but its start and end.
func (s *Service) mint(player profile, term auth.Term, lifetime time.Duration, scopes ...playersv1.Scope) (string, *timestamppb.Timestamp, error) {
	kind := auth.User
	if player.realm == auth.GuestRealm {
		kind = auth.Guest
	}
	term.Issued = player.after(s.config.Calendar.Now())
	term.Expires = expiry(term.Issued, lifetime)
	token, err := s.config.Keys.Sign(auth.Caller{
		Kind: kind, Realm: player.realm, Player: player.id, User: player.user, Name: player.name, Scopes: auth.ScopesOf(scopes...), Term: term,
	})
	return token, timestamppb.New(term.Expires), err
}
