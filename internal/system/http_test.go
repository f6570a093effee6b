package system_test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"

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
	// A plain connection, because the goroutines of an http.Client cannot serve both sides of a synctest bubble.
	conn, err := net.Dial("tcp", gateway.HTTPAddress())
	require.NoError(t, err)
	defer conn.Close()
	replies := bufio.NewReader(conn)
	askedToMove := func(t *testing.T) bool {
		_, err := io.WriteString(conn, "GET /healthz HTTP/1.1\r\nHost: parlor\r\n\r\n")
		require.NoError(t, err)
		response, err := http.ReadResponse(replies, nil)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, http.StatusOK, response.StatusCode)
		return response.Close
	}
	require.False(t, askedToMove(t))

	// Stop lingers by the bubble's clock, which stands still while the test waits for the network.
	// So the request comes in time however slow the machine is.
	synctest.Test(t, func(t *testing.T) {
		var stopping sync.WaitGroup
		defer stopping.Wait()
		stopping.Go(func() { assert.NoError(t, gateway.Stop()) })
		synctest.Wait()
		assert.True(t, askedToMove(t))
	})
}
