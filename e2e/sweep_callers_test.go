package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/gameclient"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// callerNames has each kind of token. "acting" is a backend with a user in its header, and a scope's name
// stands for a user's token with that scope alone.
var callerNames = strings.Fields("guest stranger nobody forger backend acting user play invite rename delete solve editor service")

// entitledTo says who gets past a call's check of the caller. The first of them is sent every odd request.
// It fails for a call that it does not list, so that a new call cannot be open to all by oversight.
func entitledTo(t *testing.T, method protoreflect.MethodDescriptor) []string {
	const (
		players = "guest stranger acting user "
		scopes  = "play invite rename delete solve "
		// A call that only computes needs no token.
		computing = players + "solve backend editor service nobody"
	)
	name := string(method.Name())
	for _, row := range []struct{ methods, callers string }{
		{"CreateGuest RedeemLinkCode RedeemRecoveryKey", strings.Join(callerNames, " ")},
		{"GetToday", players + scopes + "backend editor service nobody"},
		{"RenewToken CreateLinkCode CreateRecoveryKey", "guest stranger"},
		{"CreateToken", "acting"},
		{"GetPlayer ExportPlayer ListHistory ListRecords GetStreaks ListRatingHistory GetHeadToHead GetLeaderboard GetLadder", players + scopes + "backend"},
		{"ListRatings", players + scopes + "backend service"},
		{"GetRealm", players + scopes + "backend editor"},
		{"RenamePlayer", players + "backend rename"},
		{"DeletePlayer", players + "backend delete"},
		{"ModeratePlayer", "backend"}, // one that acts for a user reaches only that user, and the sweep names another
		{"UpdateRealm CreateEditorToken ListPlayers ListResults EndGame", "backend"},
		{"CreateWebhook ListWebhooks DeleteWebhook RotateWebhookSecret ListDeliveries ReplayWebhook", "backend"},
		{"ListStatistics ExportStatistics", "backend editor"},
		{"ReportStart ReportResult ListDeletions ListRestrictions", "service"},

		{"ListDailies GetDaily SetDaily DeleteDaily TryDaily ImportDailies GetWeekdays SetWeekdays", "backend editor"},
		{"CreateGame JoinGame DeclineGame RematchGame SetSecret", players + "play"},
		{"Guess Flip Drop Place Undo PlayGame Hint ResignGame", players + "play editor"},
		{"DeleteGame", players + "delete editor"},
		{"GetGame ObserveGame WatchGame ReviewGame ExportGame", players + "play backend editor"},
		{"ListGames WatchGames", players + "play backend"},

		{"Analyze BatchAnalyze ChooseMove GradeMoves Suggest PlayEpisode", computing},
		{"Solve Rate Explain Verify Generate StreamPuzzles GetSample", computing},
	} {
		if slices.Contains(strings.Fields(row.methods), name) {
			return strings.Fields(row.callers)
		}
	}
	t.Fatalf("entitledTo does not say who may call %s", method.FullName())
	return nil
}

// callers returns a fresh token of each kind. Each is another user's, since a call may delete or ban its caller.
func (s *scene) callers() map[string]context.Context {
	t, d := s.t, deskOn(s.t, s.sys.Conn)
	mint := func(scopes ...playersv1.Scope) context.Context {
		minted := must(d.CreateToken(client.AsPlayer(s.site, rand.Text()), &playersv1.CreateTokenRequest{Scopes: scopes}))(t)
		return client.AsBearer(t.Context(), minted.GetToken())
	}
	service := must(s.sys.Settings.KeyFolder().ServiceCredential().GetRequestMetadata(t.Context()))(t)["authorization"]
	callers := map[string]context.Context{
		"guest": s.owner, "stranger": guest(t, s.sys.Conn, "Bob"), "nobody": t.Context(), "forger": client.AsBearer(t.Context(), "nonsense"),
		"backend": s.site, "acting": client.AsPlayer(s.site, rand.Text()), "user": mint(), "editor": editorOf(t, s.site, s.sys.Conn),
		"service": client.AsBearer(t.Context(), strings.TrimPrefix(service, "Bearer ")),
	}
	for name, scope := range playersv1.Scope_value {
		if scope != 0 {
			callers[strings.ToLower(strings.TrimPrefix(name, "SCOPE_"))] = mint(playersv1.Scope(scope))
		}
	}
	return callers
}

// aim points a backend's request at something of its own, so that the request's other fields are looked at.
func (s *scene) aim(ctx context.Context, method protoreflect.MethodDescriptor, request proto.Message) {
	if ctx != s.site {
		return
	}
	d, name := deskOn(s.t, s.sys.Conn), string(method.Name())
	switch {
	case name == "CreateWebhook":
		for _, hook := range must(d.ListWebhooks(s.site, &playersv1.ListWebhooksRequest{}))(s.t).GetWebhooks() {
			must(d.DeleteWebhook(s.site, &playersv1.DeleteWebhookRequest{Id: hook.GetId()}))(s.t)
		}
	case slices.Contains([]string{"DeleteWebhook", "RotateWebhookSecret", "ListDeliveries", "ReplayWebhook"}, name):
		gameclient.Set(request, "id", must(d.CreateWebhook(s.site, &playersv1.CreateWebhookRequest{Url: s.sys.URL(), RequestId: "sweep"}))(s.t).GetWebhook().GetId())
	case name == "ModeratePlayer":
		gameclient.Set(request, "id", d.user(s.site, rand.Text(), "Cy").id)
	case name == "EndGame":
		gameclient.Set(request, "id", must(s.driver.Create(client.AsPlayer(s.site, rand.Text()), ""))(s.t).GetId())
	}
}

// realmState shows what a write to the realm's settings or calendar could have changed.
func (s *scene) realmState(method protoreflect.MethodDescriptor) string {
	switch method.Name() {
	case "UpdateRealm":
		return fmt.Sprint(deskOn(s.t, s.sys.Conn).GetRealm(s.site, &playersv1.GetRealmRequest{}))
	case "SetWeekdays":
		return fmt.Sprint(s.driver.Call(s.site, "GetWeekdays", nil, "", ""))
	case "SetDaily", "DeleteDaily", "ImportDailies":
		return fmt.Sprint(s.driver.Call(s.site, "GetDaily", plausible(s.driver.Method("GetDaily").Input(), ""), "", ""))
	}
	return ""
}

func TestEachCallIsOpenToJustItsCallers(t *testing.T) {
	turnedAway := strings.Fields("TOKEN_REQUIRED TOKEN_INVALID PLAYER_REQUIRED GUEST_REQUIRED BACKEND_REQUIRED SERVICE_REQUIRED SCOPE_REQUIRED")
	eachMethod(t, func(s *scene, method protoreflect.MethodDescriptor) {
		var admitted []string
		callers := s.callers()
		for _, name := range callerNames {
			err := s.try(callers[name], s.sys.Conn, method, func(protoreflect.Message) {})
			if !slices.Contains(turnedAway, client.Reason(err)) {
				admitted = append(admitted, name)
			}
		}
		assert.Equal(s.t, slices.Sorted(slices.Values(entitledTo(s.t, method))), slices.Sorted(slices.Values(admitted)), method.FullName())
	})
}
