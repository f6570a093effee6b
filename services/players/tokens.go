package players

import (
	"context"
	"crypto/rand"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const defaultUserLifetime = time.Hour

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
	caller, err := auth.RequireRealm(ctx)
	switch {
	case err != nil:
		return nil, err
	case caller.Kind != auth.Guest:
		return nil, refusal.Forbidden("GUEST_REQUIRED", "only a guest's token is renewed: a user gets a new one from their backend")
	case s.config.NoGuests:
		return nil, errGuestsOff
	}
	guest, err := s.actingPlayer(ctx)
	if err != nil {
		return nil, err
	}
	token, expires, err := s.mint(guest, auth.Term{}, auth.GuestLifetime)
	if err != nil {
		return nil, err
	}
	return &playersv1.RenewTokenResponse{Player: guest.message(), Token: token, ExpireTime: expires}, nil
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
	// A site mints a token for every page that it serves, so a known user under the same name costs no write.
	if !user.present || request.DisplayName != nil && request.GetDisplayName() != user.name {
		if err := s.saveProfile(ctx, &user, request.DisplayName); err != nil {
			return nil, err
		}
	}
	lifetime := defaultUserLifetime
	if request.GetTtl() != nil {
		lifetime = request.GetTtl().AsDuration()
	}
	token, expires, err := s.mint(user, auth.Term{Granted: backend.Term.Granted}, lifetime)
	if err != nil {
		return nil, err
	}
	return &playersv1.CreateTokenResponse{Player: user.message(), Token: token, ExpireTime: expires}, nil
}

// mint signs a player's token that starts now. term gives all but its start and end.
func (s *Service) mint(player profile, term auth.Term, lifetime time.Duration) (string, *timestamppb.Timestamp, error) {
	kind := auth.User
	if player.realm == auth.GuestRealm {
		kind = auth.Guest
	}
	term.Issued = player.after(s.config.Calendar.Now())
	// A token ends on a whole second. Rounding up keeps the shortest from being born dead.
	term.Expires = term.Issued.Add(lifetime + time.Second - 1).Truncate(time.Second)
	token, err := s.config.Keys.Sign(auth.Caller{Kind: kind, Realm: player.realm, Player: player.id, User: player.user, Name: player.name, Term: term})
	return token, timestamppb.New(term.Expires), err
}
