package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	"github.com/parlor/parlor/services/players"
)

func TestBansLocksAndRevocationsReachEveryServiceAndOutlastAnOutage(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location store.Location) {
		home := systemtest.StartPlan(t, system.Plan{Services: []system.Service{system.Players()}}, systemtest.On(location))
		// The others have a copy of the keys folder, as pods do.
		keys := t.TempDir()
		require.NoError(t, os.CopyFS(keys, os.DirFS(string(home.Settings.KeyFolder()))))
		ownKeys := func(s *system.Settings) { s.Keys = keys }
		tables, ai := startApart(t, location, home.GRPCAddress(), ownKeys, system.Mastermind()), startApart(t, location, home.GRPCAddress(), ownKeys, system.Connect4AI())
		d, games, site := deskOn(t, home.Conn), mastermindv1.NewMastermindServiceClient(tables.Conn), backend(t, home, "site")
		create := func(ctx context.Context) error {
			return failure(games.CreateGame(ctx, &mastermindv1.CreateGameRequest{}))
		}
		await := func(ctx context.Context, reason string) {
			t.Helper()
			eventually(t, func() bool {
				return client.Reason(failure(games.ListGames(ctx, &mastermindv1.ListGamesRequest{}))) == reason &&
					client.Reason(failure(connect4aiv1.NewConnect4AIServiceClient(ai.Conn).ChooseMove(ctx, &connect4aiv1.ChooseMoveRequest{}))) == reason
			})
		}

		rude, cheat, forCheat := d.user(site, "rude", "Rude"), d.user(site, "cheat", "Cheat"), client.AsPlayer(site, "cheat")
		must(d.ModeratePlayer(site, &playersv1.ModeratePlayerRequest{Id: rude.id, NameLocked: new(true), Hidden: new(true)}))(t)
		must(d.RenamePlayer(site, &playersv1.RenamePlayerRequest{Id: rude.id, DisplayName: new("Reader")}))(t)
		must(d.ModeratePlayer(site, &playersv1.ModeratePlayerRequest{Id: cheat.id, Banned: new(true)}))(t)
		byFile, inDatabase := backend(t, home, "by-file"), backend(t, home, "in-database")
		require.NoError(t, home.Settings.KeyFolder().Revoke("by-file", time.Now()))
		stored := must(players.OpenRevocations(t.Context(), location))(t)
		require.NoError(t, errors.Join(stored.Add(t.Context(), "in-database", time.Now()), stored.Close()))
		await(byFile, "TOKEN_REVOKED")
		await(inDatabase, "TOKEN_REVOKED")
		await(cheat, "PLAYER_BANNED")

		assertRefused(t, failure(d.RenamePlayer(rude, &playersv1.RenamePlayerRequest{Id: "me", DisplayName: new("Rude")})), codes.PermissionDenied, "NAME_LOCKED")
		own := must(d.GetPlayer(d.user(site, "rude", "Rude"), &playersv1.GetPlayerRequest{Id: "me"}))(t).GetPlayer()
		assert.Equal(t, "Reader true false", fmt.Sprint(own.GetDisplayName(), " ", own.GetNameLocked(), " ", own.GetHidden()))
		assertRefused(t, failure(d.CreateToken(forCheat, &playersv1.CreateTokenRequest{})), codes.PermissionDenied, "PLAYER_BANNED")
		d.user(site, "ann", "Ann")
		assert.Len(t, must(d.ListPlayers(site, &playersv1.ListPlayersRequest{Moderated: true}))(t).GetPlayers(), 2)
		page := must(d.ListPlayers(site, &playersv1.ListPlayersRequest{PageSize: 2}))(t)
		assert.Len(t, must(d.ListPlayers(site, &playersv1.ListPlayersRequest{PageToken: page.GetNextPageToken()}))(t).GetPlayers(), 1)

		require.NoError(t, home.Stop())
		tables.Restart()
		assertRefused(t, create(cheat), codes.PermissionDenied, "PLAYER_BANNED")
		assertRefused(t, create(forCheat), codes.PermissionDenied, "PLAYER_BANNED")
		assertRefused(t, create(client.AsPlayer(inDatabase, "ann")), codes.Unauthenticated, "TOKEN_REVOKED")
		require.NoError(t, create(client.AsPlayer(backend(t, home, "in-database"), "ann")), "a newer token is good")
		named := &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_Me{Me: true}, DisplayName: "Ruder"}
		seat := must(games.CreateGame(rude, &mastermindv1.CreateGameRequest{Match: seats(named)}))(t).GetGame().GetMatch().GetSeats()[0]
		assert.Equal(t, "Reader", seat.GetDisplayName(), "the token still says Rude")

		home.Restart()
		another := &playersv1.ModeratePlayerRequest{Id: rude.id, Banned: new(true)}
		assertRefused(t, failure(d.ModeratePlayer(forCheat, another)), codes.PermissionDenied, "BACKEND_REQUIRED")
		must(d.ModeratePlayer(forCheat, &playersv1.ModeratePlayerRequest{Id: "me", Banned: new(false)}))(t)
		await(cheat, "")
		d.forget(rude)
		again := must(d.GetPlayer(d.user(site, "rude", "Rude"), &playersv1.GetPlayerRequest{Id: "me"}))(t).GetPlayer()
		assert.Empty(t, again.GetDisplayName(), "deleting oneself undoes no lock")
	})
}

func TestAScopedTokenDoesOnlyWhatItMay(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	rest := systemtest.REST(sys.URL())
	d, games, site := deskOn(t, rest), mastermindv1.NewMastermindServiceClient(rest), backend(t, sys, "site")
	scoped := func(scopes ...playersv1.Scope) context.Context {
		return client.AsBearer(t.Context(), must(d.CreateToken(client.AsPlayer(site, "ann"), &playersv1.CreateTokenRequest{Scopes: scopes}))(t).GetToken())
	}
	player := scoped(playersv1.Scope_SCOPE_PLAY)
	game := must(resignOne(player, rest))(t)
	d.entry(player, game)
	renamed := must(d.RenamePlayer(scoped(playersv1.Scope_SCOPE_RENAME), &playersv1.RenamePlayerRequest{Id: "me", DisplayName: new("A")}))(t)
	for _, err := range []error{
		failure(d.RenamePlayer(player, &playersv1.RenamePlayerRequest{Id: "me", DisplayName: new("A")})),
		failure(d.DeletePlayer(player, &playersv1.DeletePlayerRequest{Id: "me"})),
		failure(games.DeleteGame(player, &mastermindv1.DeleteGameRequest{Id: game})),
		failure(games.CreateGame(player, &mastermindv1.CreateGameRequest{Mode: mastermindv1.Mode_MODE_DUEL})),
		failure(games.Suggest(player, &mastermindv1.SuggestRequest{})),
		failure(connect4aiv1.NewConnect4AIServiceClient(rest).Analyze(player, &connect4aiv1.AnalyzeRequest{})),
		failure(resignOne(client.AsBearer(t.Context(), renamed.GetToken()), rest)),
	} {
		assertRefused(t, err, codes.PermissionDenied, "SCOPE_REQUIRED")
	}
	must(games.Suggest(scoped(playersv1.Scope_SCOPE_SOLVE), &mastermindv1.SuggestRequest{}))(t)

	editor := client.AsBearer(t.Context(), must(d.CreateEditorToken(site, &playersv1.CreateEditorTokenRequest{}))(t).GetToken())
	must(games.CreateGame(player, &mastermindv1.CreateGameRequest{Daily: "today"}))(t)
	eventually(t, func() bool {
		table, _ := d.ExportStatistics(editor, &playersv1.ExportStatisticsRequest{})
		return strings.Contains(table.GetCsv(), ",mastermind,1,0,")
	})
	assertRefused(t, failure(games.ListGames(editor, &mastermindv1.ListGamesRequest{})), codes.PermissionDenied, "PLAYER_REQUIRED")
	assertRefused(t, failure(d.ListPlayers(editor, &playersv1.ListPlayersRequest{})), codes.PermissionDenied, "BACKEND_REQUIRED")
	assertRefused(t, failure(d.ListStatistics(player, &playersv1.ListStatisticsRequest{})), codes.PermissionDenied, "BACKEND_REQUIRED")
}

func TestASeatTakesOnlyAUserWhoCanAct(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	games, site := mastermindv1.NewMastermindServiceClient(sys.Conn), backend(t, sys, "site")
	for _, user := range []string{"a\nb", " a", "a "} {
		mine, theirs := &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_Me{Me: true}}, &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_User{User: user}}
		request := &mastermindv1.CreateGameRequest{Match: seats(mine, theirs)}
		assertRefused(t, failure(games.CreateGame(client.AsPlayer(site, "ann"), request)), codes.InvalidArgument, "INVALID_USER")
		assertRefused(t, failure(resignOne(client.AsPlayer(site, user), sys.Conn)), codes.InvalidArgument, "INVALID_USER")
	}
}
