package players

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"unicode"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/deletion"
	"github.com/parlor/parlor/internal/realms"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// calendarOf says which day it is in a realm.
func (s *Service) calendarOf(name string) calendar.Calendar {
	return realms.Read(s.config.Verifier.RealmSettings(name), s.config.Calendar).Calendar
}

// GetRealm returns the settings of the caller's realm.
func (s *Service) GetRealm(ctx context.Context, _ *playersv1.GetRealmRequest) (*playersv1.GetRealmResponse, error) {
	caller := auth.FromContext(ctx)
	if _, err := auth.RequireRealm(ctx); err != nil && caller.Kind != auth.Editor {
		return nil, err
	}
	entry, err := deletion.RealmEntry(ctx, s.db, caller.Realm)
	return &playersv1.GetRealmResponse{Realm: realmView(entry.GetSettings())}, err
}

func realmView(stored *playersv1.StoredRealm) *playersv1.Realm {
	return &playersv1.Realm{DisplayName: stored.GetDisplayName(), Link: stored.GetLink(), TimeZone: stored.GetTimeZone()}
}

// UpdateRealm changes a backend's settings, and logs them for the other services.
func (s *Service) UpdateRealm(ctx context.Context, request *playersv1.UpdateRealmRequest) (*playersv1.UpdateRealmResponse, error) {
	backend, err := auth.RequireBackendItself(ctx)
	if err := cmp.Or(err, auth.CheckDisplayName(request.GetDisplayName()), checkLink(request.GetLink())); err != nil {
		return nil, err
	}
	var entry *playersv1.Restriction
	err = s.writeInOrder(ctx, func(tx store.Querier) (err error) {
		if entry, err = deletion.RealmEntry(ctx, tx, backend.Realm); err != nil {
			return err
		}
		settings := cmp.Or(entry.GetSettings(), &playersv1.StoredRealm{})
		settings.DisplayName = strings.TrimSpace(*cmp.Or(request.DisplayName, &settings.DisplayName))
		settings.Link = *cmp.Or(request.Link, &settings.Link)
		if err := realms.Move(settings, *cmp.Or(request.TimeZone, &settings.TimeZone), s.config.Calendar); err != nil {
			return err
		}
		entry.Settings = settings
		entry, err = s.logRestriction(ctx, tx, entry)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.config.Verifier.Restrict(entry)
	return &playersv1.UpdateRealmResponse{Realm: realmView(entry.GetSettings())}, nil
}

// checkLink also refuses spaces and invisible characters, at which a chat would cut the link short.
func checkLink(link string) error {
	address, err := url.Parse(link)
	whole := err == nil && (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != ""
	if link != "" && (!whole || strings.ContainsFunc(link, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })) {
		return refusal.Invalid("INVALID_URL", "link must be a whole http or https address with no space in it, such as https://example.com/games")
	}
	return nil
}
