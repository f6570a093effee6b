package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/parlortest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// The whole site, behind nginx and in a browser, is tested in tests/browser.
func TestOnlyAReaderGetsATokenAndItOnlyPlays(t *testing.T) {
	server := parlortest.Start(t)
	t.Setenv("PARLOR_URL", server.URL())
	t.Setenv("PARLOR_TOKEN", server.BackendToken("site"))
	ask := func(cookie string) *httptest.ResponseRecorder {
		reply, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/parlor-token", nil)
		request.Header.Set("Cookie", cookie)
		giveToken(reply, request)
		return reply
	}
	assert.Equal(t, http.StatusNoContent, ask("other=1").Code)

	var given struct{ Token string }
	require.NoError(t, json.Unmarshal(ask("reader=Ann").Body.Bytes(), &given))
	players, ann := playersv1.NewPlayersServiceClient(server.Dial()), client.AsBearer(t.Context(), given.Token)
	me, err := players.GetPlayer(ann, &playersv1.GetPlayerRequest{Id: "me"})
	require.NoError(t, err)
	assert.Equal(t, "Ann", me.GetPlayer().GetDisplayName())
	_, err = players.RenamePlayer(ann, &playersv1.RenamePlayerRequest{Id: "me"})
	assert.Equal(t, "SCOPE_REQUIRED", client.Reason(err))

	t.Setenv("PARLOR_TOKEN", "stale")
	assert.Equal(t, http.StatusUnauthorized, ask("reader=Ann").Code)
}
