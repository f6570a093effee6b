package e2e

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func (d desk) self(ctx context.Context) (*playersv1.Player, error) {
	reply, err := d.GetPlayer(ctx, &playersv1.GetPlayerRequest{Id: "me"})
	return reply.GetPlayer(), err
}

func TestAPlayersDataIsForThemAndTheirBackend(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	d, site, other := deskOn(t, sys.Conn), backend(t, sys, "site"), backend(t, sys, "other")
	ann, visitor := d.user(site, "ann", "Ann"), guest(t, sys.Conn, "Visitor")
	calls := func(ctx context.Context, id string) []error {
		return []error{
			failure(d.GetPlayer(ctx, &playersv1.GetPlayerRequest{Id: id})),
			failure(d.ListHistory(ctx, &playersv1.ListHistoryRequest{Id: id})),
			failure(d.ListRecords(ctx, &playersv1.ListRecordsRequest{Id: id})),
			failure(d.GetStreaks(ctx, &playersv1.GetStreaksRequest{Id: id})),
			failure(d.ExportPlayer(ctx, &playersv1.ExportPlayerRequest{Id: id})),
			failure(d.RenamePlayer(ctx, &playersv1.RenamePlayerRequest{Id: id, DisplayName: new("Changed")})),
			failure(d.DeletePlayer(ctx, &playersv1.DeletePlayerRequest{Id: id})),
		}
	}
	strangers := []context.Context{guest(t, sys.Conn, "Bob"), d.user(site, "bob", "Bob"), d.user(other, "ann", "Ann"), other, client.AsPlayer(other, "ann")}
	for _, stranger := range strangers {
		for _, err := range append(calls(stranger, ann.id), calls(stranger, visitor.id)...) {
			assertRefused(t, err, codes.NotFound, "PLAYER_NOT_FOUND")
		}
	}
	for _, err := range calls(t.Context(), ann.id) {
		assertRefused(t, err, codes.Unauthenticated, "TOKEN_REQUIRED")
	}
	assert.Equal(t, "Ann", must(d.self(ann))(t).GetDisplayName())
	assert.Equal(t, make([]error, 7), calls(site, ann.id))
	assert.Equal(t, make([]error, 7), calls(visitor, visitor.id))

	for _, caller := range strangers {
		assertRefused(t, failure(d.ReportResult(caller, &playersv1.ReportResultRequest{Result: &matchv1.Result{}})), codes.PermissionDenied, "SERVICE_REQUIRED")
		assertRefused(t, failure(d.ListDeletions(caller, &playersv1.ListDeletionsRequest{})), codes.PermissionDenied, "SERVICE_REQUIRED")
	}
	assertRefused(t, failure(d.ListDeletions(t.Context(), &playersv1.ListDeletionsRequest{})), codes.Unauthenticated, "TOKEN_REQUIRED")

	response, err := http.Get(sys.URL() + "/openapi.json")
	require.NoError(t, err)
	defer response.Body.Close()
	var document struct{ Paths json.RawMessage }
	require.NoError(t, json.NewDecoder(response.Body).Decode(&document))
	assert.Contains(t, string(document.Paths), "DeletePlayer")
	assert.NotRegexp(t, "ReportResult|ListDeletions", string(document.Paths))
}

func TestNamesComeBackAsTyped(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		d, m, site := deskOn(t, systemtest.REST(sys.URL())), tableOn(t, sys.Conn), backend(t, sys, "site")
		bob := d.user(site, "bob", "Bob")
		for _, name := range []string{
			`<img src=x onerror="alert(1)"> &amp;`, `'); DROP TABLE players; -- \ "$1" %s`, "=1+1", "  padded  ",
			"👩\u200d👧 🇳🇴 e\u0301", "\u202bשלום\u202c مرحبا\u200f", strings.Repeat("🎲", 64),
		} {
			assert.Equal(t, name, must(d.self(guest(t, d.conn, name)))(t).GetDisplayName())

			id := "user " + name + "."
			ann := d.user(site, id, name)
			game := m.resign(bob, m.duel(ann, bob))
			assert.Equal(t, name, game.GetMatch().GetSeats()[0].GetDisplayName())
			assert.Equal(t, name, d.entry(bob, game.GetId()).GetOpponentName())
			d.open(site, id, "today").giveUp()
			listed := d.board(ann, &playersv1.GetLeaderboardRequest{}).GetMe().GetPlayer()
			assert.Equal(t, []string{name, id}, []string{listed.GetDisplayName(), listed.GetUser()})
		}
		for _, name := range []string{"two\nlines", "a\ttab", "\x1b[2J"} {
			assertRefused(t, failure(d.CreateGuest(t.Context(), &playersv1.CreateGuestRequest{DisplayName: name})), codes.InvalidArgument, "INVALID_NAME")
		}
		assert.ErrorContains(t, failure(d.RenamePlayer(bob, &playersv1.RenamePlayerRequest{Id: "me", DisplayName: new(strings.Repeat("a", 65))})), "64")
		assert.Equal(t, "Bob", must(d.self(bob))(t).GetDisplayName())
	})
}

func TestANewNameShowsInHistoriesAndNewGames(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		d, m, ann, bob := deskOn(t, conn), tableOn(t, conn), guest(t, conn, "Ann"), guest(t, conn, "Bob")
		id := m.duel(ann, bob)
		renamed := must(d.RenamePlayer(ann, &playersv1.RenamePlayerRequest{Id: "me", DisplayName: new("Anna")}))(t)
		assert.Equal(t, "Ann", m.resign(ann, id).GetMatch().GetSeats()[0].GetDisplayName())
		assert.Equal(t, "Anna", d.entry(bob, id).GetOpponentName(), "the old name in a result does not win")
		seat := m.create(client.AsBearer(t.Context(), renamed.GetToken()), smallDeal(nil)).GetMatch().GetSeats()[0]
		assert.Equal(t, []string{ann.id, "Anna"}, []string{seat.GetPlayerId(), seat.GetDisplayName()})
	})
}

func TestARenewedGuestOutlastsTheFirstTokenAndItsKey(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	clock := newClock()
	sys := systemtest.Start(t, clock.install)
	d, ann := deskOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
	clock.skip(89 * day)
	must(sys.Settings.KeyFolder().Rotate())(t)
	renewed := client.AsBearer(t.Context(), must(d.RenewToken(ann, &playersv1.RenewTokenRequest{}))(t).GetToken())

	clock.skip(2 * day)
	assertRefused(t, failure(d.RenewToken(ann, &playersv1.RenewTokenRequest{})), codes.Unauthenticated, "TOKEN_EXPIRED")
	require.NoError(t, sys.Settings.KeyFolder().Retire(1))
	sys.Restart()
	assert.Equal(t, ann.id, must(d.self(renewed))(t).GetId())
}

func TestAMintedTokenIsOneUsersForAWhile(t *testing.T) {
	t.Parallel()
	clock := newClock()
	sys := systemtest.Start(t, clock.install, func(s *system.Settings) { s.NoGuests = true })
	d, m, site := deskOn(t, sys.Conn), tableOn(t, sys.Conn), backend(t, sys, "site")
	assertRefused(t, failure(d.CreateGuest(t.Context(), &playersv1.CreateGuestRequest{})), codes.PermissionDenied, "GUESTS_OFF")
	assertRefused(t, failure(d.CreateToken(site, &playersv1.CreateTokenRequest{})), codes.PermissionDenied, "PLAYER_REQUIRED")

	minted := must(d.CreateToken(client.AsPlayer(site, "ann"), &playersv1.CreateTokenRequest{Ttl: durationpb.New(10 * time.Minute)}))(t)
	browser := client.AsBearer(t.Context(), minted.GetToken())
	assert.Equal(t, "ann", must(d.GetPlayer(site, &playersv1.GetPlayerRequest{Id: minted.GetPlayer().GetId()}))(t).GetPlayer().GetUser())
	id := m.create(client.AsPlayer(site, "ann"), smallDeal(nil)).GetId()
	assert.Equal(t, []string{id}, m.list(browser, &memoryv1.ListGamesRequest{}))
	assertRefused(t, failure(d.self(client.AsPlayer(browser, "bob"))), codes.PermissionDenied, "BACKEND_REQUIRED")
	assertRefused(t, failure(d.CreateToken(browser, &playersv1.CreateTokenRequest{})), codes.PermissionDenied, "BACKEND_REQUIRED")
	assertRefused(t, failure(d.RenewToken(browser, &playersv1.RenewTokenRequest{})), codes.PermissionDenied, "GUEST_REQUIRED")

	clock.skip(11 * time.Minute)
	assertRefused(t, m.tryGet(browser, id), codes.Unauthenticated, "TOKEN_EXPIRED")

	browser = d.user(site, "ann", "Ann")
	require.NoError(t, sys.Settings.KeyFolder().Revoke("site", clock.now()))
	eventually(t, func() bool { return client.Reason(m.tryGet(browser, id)) == "TOKEN_REVOKED" })
	assert.NoError(t, m.tryGet(backend(t, sys, "site"), id))
}
