package system_test

import (
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
)

func TestEveryRouteIsUnderTheBasePathAndNowhereElse(t *testing.T) {
	s := systemtest.Start(t, func(s *system.Settings) { s.BasePath = "/fun/games/" })
	root := "http://" + s.HTTPAddress()
	require.Equal(t, root+"/fun/games", s.URL())
	get := func(address string) (int, string) {
		response, err := http.Get(address)
		require.NoError(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return response.StatusCode, string(text)
	}
	for path, want := range map[string]string{
		"": "<html", "/": "<html", "/healthz": "alive", "/readyz": "ready", "/sudoku": "problem",
		"/openapi.json": `"basePath": "/fun/games"`, "/docs": "/fun/games/openapi.json", "/docs/swagger-ui.css": ".swagger-ui",
	} {
		code, text := get(s.URL() + path)
		assert.Equal(t, http.StatusOK, code, path)
		assert.Contains(t, text, want, path)

		code, text = get(root + path)
		assert.Equal(t, http.StatusNotFound, code, path)
		assert.Contains(t, text, "/fun/games/docs lists them all", path)
	}
	_, text := get(s.URL() + "/v1/memory/games/g")
	assert.Contains(t, text, "TOKEN_REQUIRED")

	settings := s.Settings
	settings.HTTP = s.HTTPAddress()
	assert.NoError(t, system.Probe(t.Context(), system.Plan{Gateway: true}, settings))
}

func TestAStoppingGatewayAnswersAndAsksItsCallersToMove(t *testing.T) {
	gateway := startPart(t, system.Plan{Gateway: true}, system.Embedded(t.TempDir()))
	askedToMove := func() bool {
		response, err := http.Get("http://" + gateway.HTTPAddress() + "/healthz")
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		return response.Close
	}
	require.False(t, askedToMove())
	stopped := make(chan error)
	go func() { stopped <- gateway.Stop() }()
	for !askedToMove() {
		time.Sleep(time.Millisecond)
	}
	assert.NoError(t, <-stopped)
}
