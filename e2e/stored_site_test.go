package e2e

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system/systemtest"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// From format 2 on, a sample also has a realm that uses what a site can: settings, chosen dailies,
// ratings, a seek, a webhook and a ban. One guest has a recovery key.

const storedSiteRealm, storedSiteFile = "paper", "site.json"

// storedSite is what the API said of that realm when the sample was written.
type storedSite struct {
	Replies                    any
	Seek, GuestID, RecoveryKey string
}

func writeStoredSite(t *testing.T, sys *systemtest.System, folder string) {
	site, m, d := backend(t, sys, storedSiteRealm), tableOn(t, sys.Conn), deskOn(t, sys.Conn)
	ann, bob := client.AsPlayer(site, "ann"), client.AsPlayer(site, "bob")
	must(d.UpdateRealm(site, &playersv1.UpdateRealmRequest{
		DisplayName: new("The Paper"), Link: new("https://example.com/games"), TimeZone: new("Europe/Berlin"),
	}))(t)
	mastermind, hard := mastermindv1.NewMastermindServiceClient(sys.Conn), &mastermindv1.CreateGameRequest{Preset: mastermindv1.Preset_PRESET_HARD}
	must(mastermind.SetWeekdays(site, &mastermindv1.SetWeekdaysRequest{Weekdays: &mastermindv1.Weekdays{Monday: hard}}))(t)
	must(mastermind.SetDaily(site, &mastermindv1.SetDailyRequest{Date: tomorrow, Settings: hard}))(t)

	hook := d.receiver(site, always(http.StatusOK))
	m.resign(ann, m.create(ann, dailyOf("today")).GetId())
	m.beat(site, "ann", "bob")
	var err error
	eventually(t, func() bool {
		var log *playersv1.ListDeliveriesResponse
		log, err = d.ListDeliveries(site, &playersv1.ListDeliveriesRequest{Id: hook.id, State: playersv1.DeliveryState_DELIVERY_STATE_DELIVERED})
		return err != nil || len(log.GetDeliveries()) == 2
	})
	require.NoError(t, err)
	bobID := must(d.GetPlayer(bob, &playersv1.GetPlayerRequest{Id: "me"}))(t).GetPlayer().GetId()
	must(d.ModeratePlayer(site, &playersv1.ModeratePlayerRequest{Id: bobID, Banned: new(true)}))(t)

	visitor := guest(t, sys.Conn, "Visitor")
	sample := storedSite{
		Seek:        m.create(ann, seeking("")).GetId(),
		GuestID:     must(d.GetPlayer(visitor, &playersv1.GetPlayerRequest{Id: "me"}))(t).GetPlayer().GetId(),
		RecoveryKey: must(d.CreateRecoveryKey(visitor, &playersv1.CreateRecoveryKeyRequest{}))(t).GetKey(),
		Replies:     siteReplies(t, site, sys),
	}
	require.NoError(t, os.WriteFile(filepath.Join(folder, storedSiteFile), must(json.Marshal(sample))(t), 0o644))
}

func siteReplies(t *testing.T, site context.Context, sys *systemtest.System) any {
	d, mastermind := deskOn(t, sys.Conn), mastermindv1.NewMastermindServiceClient(sys.Conn)
	webhooks := must(d.ListWebhooks(site, &playersv1.ListWebhooksRequest{}))(t)
	require.Len(t, webhooks.GetWebhooks(), 1)
	return jsonValues(t, map[string]proto.Message{
		"realm":      must(d.GetRealm(site, &playersv1.GetRealmRequest{}))(t),
		"players":    must(d.ListPlayers(site, &playersv1.ListPlayersRequest{}))(t),
		"ratings":    must(d.ListRatings(client.AsPlayer(site, "ann"), &playersv1.ListRatingsRequest{Id: "me"}))(t),
		"statistics": must(d.ListStatistics(site, &playersv1.ListStatisticsRequest{Kind: matchv1.GameKind_GAME_KIND_MEMORY}))(t),
		"feed":       must(d.ListResults(site, &playersv1.ListResultsRequest{}))(t),
		"webhooks":   webhooks,
		"deliveries": must(d.ListDeliveries(site, &playersv1.ListDeliveriesRequest{Id: webhooks.GetWebhooks()[0].GetId()}))(t),
		"weekdays":   must(mastermind.GetWeekdays(site, &mastermindv1.GetWeekdaysRequest{}))(t),
		"daily":      must(mastermind.GetDaily(site, &mastermindv1.GetDailyRequest{Date: tomorrow}))(t),
	})
}

func checkStoredSite(t *testing.T, sys *systemtest.System, folder string) {
	var then storedSite
	require.NoError(t, json.Unmarshal(must(os.ReadFile(filepath.Join(folder, storedSiteFile)))(t), &then))
	site, m, d := backend(t, sys, storedSiteRealm), tableOn(t, sys.Conn), deskOn(t, sys.Conn)
	assertKept(t, "", then.Replies, siteReplies(t, site, sys))

	eventually(t, func() bool {
		return client.Reason(failure(m.CreateGame(client.AsPlayer(site, "bob"), smallDeal(nil)))) == "PLAYER_BANNED"
	})
	assert.Equal(t, then.Seek, m.create(client.AsPlayer(site, "cy"), seeking("")).GetId())
	restored := must(d.RedeemRecoveryKey(t.Context(), &playersv1.RedeemRecoveryKeyRequest{Key: then.RecoveryKey}))(t)
	assert.Equal(t, then.GuestID, restored.GetPlayer().GetId())
}
