package system_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
)

const quickMove = `{"level":"beginner"}`

func (a *apart) awaitReadiness(want string) {
	a.t.Helper()
	require.EventuallyWithT(a.t, func(t *assert.CollectT) {
		_, reply := a.send(a.gateway.URL(), "GET /readyz", "")
		assert.JSONEq(t, want, reply)
	}, patience, 50*time.Millisecond)
}

func TestWithOneServiceDownTheOthersAnswer(t *testing.T) {
	t.Parallel()
	a := startApart(t, func(*system.Settings) {})
	a.letBotOpen()
	require.NoError(t, a.connect4.Stop())

	code, reply := a.call("GET /v1/connect4/games", "")
	assert.Equal(t, http.StatusServiceUnavailable, code)
	assert.Contains(t, reply, "SERVICE_UNAVAILABLE")
	code, reply = a.call("POST /v1/connect4-ai:chooseMove", quickMove)
	assert.Equal(t, http.StatusOK, code, reply)
	a.awaitReadiness(`{"ready":false,"services":{"players":true,"connect4":false,"connect4-ai":true}}`)
	assert.Error(t, a.connect4.probe(t.Context()))
	assert.NoError(t, a.gateway.probe(t.Context()))

	a.connect4 = startPart(t, a.connect4.plan, a.connect4.settings)
	a.awaitReadiness(`{"ready":true,"services":{"players":true,"connect4":true,"connect4-ai":true}}`)
	a.letBotOpen()
}

func TestReadinessFollowsTheDatabase(t *testing.T) {
	t.Parallel()
	database := storetest.OwnServer(t)
	a := startApart(t, func(s *system.Settings) { s.DatabaseURL = database.URL("postgres") })
	a.letBotOpen()
	require.NoError(t, database.Crash())

	a.awaitReadiness(`{"ready":false,"services":{"players":false,"connect4":false,"connect4-ai":true}}`)
	assert.ErrorContains(t, a.connect4.probe(t.Context()), "NOT_SERVING")
	code, reply := a.call("GET /v1/connect4/games", "")
	assert.Equal(t, http.StatusServiceUnavailable, code)
	assert.Contains(t, reply, "DATABASE_UNAVAILABLE")

	require.NoError(t, database.Start())
	a.awaitReadiness(`{"ready":true,"services":{"players":true,"connect4":true,"connect4-ai":true}}`)
	a.letBotOpen()
}
