package gateway

import (
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/refusal"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func TestEveryRouteReachesItsMethodAndIsDocumented(t *testing.T) {
	f := start(t, Config{})
	var document object
	require.NoError(t, json.Unmarshal([]byte(f.do("GET /openapi.json", "").body), &document))
	require.Greater(t, len(f.gateway.routes), 70)
	for _, route := range f.gateway.routes {
		e := f.do(regexp.MustCompile(`\{.*?\}`).ReplaceAllString(route.String(), "x"), "")
		assert.Equal(t, http.StatusOK, e.code, "%s: %s", route, e.body)
		assert.Equal(t, gameclient.Path(route.method), e.method, route)

		operation := child(document, "paths", route.template, strings.ToLower(route.verb))
		assert.NotEmpty(t, operation["summary"], route)
		assert.NotEmpty(t, child(operation, "responses", "200", "schema")["$ref"], route)
		assert.Equal(t, route.method.IsStreamingServer(), assert.ObjectsAreEqual([]any{"text/event-stream"}, operation["produces"]), route)
	}
}

func TestHeadWorksWhereverGetDoes(t *testing.T) {
	f := start(t, Config{})
	paths := []string{"/", "/healthz", "/readyz", "/docs", "/openapi.json"}
	for _, route := range f.gateway.routes {
		if route.verb == http.MethodGet {
			paths = append(paths, regexp.MustCompile(`\{.*?\}`).ReplaceAllString(route.template, "x"))
		}
	}
	for _, path := range paths {
		get, head := f.do("GET "+path, ""), f.do("HEAD "+path, "")
		assert.Equal(t, http.StatusOK, head.code, path)
		assert.Equal(t, get.header.Get("Content-Type"), head.header.Get("Content-Type"), path)
	}
	assert.Equal(t, http.StatusMethodNotAllowed, f.do("HEAD /v1/memory/games/g:flip", "").code)

	ended := make(chan struct{})
	f.willStream(idle(ended))
	assert.Equal(t, http.StatusOK, f.do("HEAD /v1/memory/games/g:watch", "").code)
	<-ended
}

func TestTheExplorerNeedsNoOtherHost(t *testing.T) {
	f := start(t, Config{})
	page := f.do("GET /docs", "")
	require.Equal(t, http.StatusOK, page.code)
	assets := regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(page.body, -1)
	require.NotEmpty(t, assets)
	for _, asset := range assets {
		require.Regexp(t, "^/docs/", asset[1])
		assert.Equal(t, http.StatusOK, f.do("GET "+asset[1], "").code, asset[1])
	}
}

func TestAWrongPathOrMethodSaysSo(t *testing.T) {
	f := start(t, Config{})
	for line, allowed := range map[string]string{
		"GET /v1/memory/games/g:flip": "POST",
		"POST /v1/memory/games/g":     "DELETE, GET",
		"PUT /v1/memory/games":        "GET, POST",
		"GET /sudoku/verify":          "POST",
	} {
		e := f.do(line, "")
		assert.Equal(t, http.StatusMethodNotAllowed, e.code, line)
		assert.Equal(t, allowed, e.header.Get("Allow"), line)
	}
	for _, line := range []string{"GET /v1/chess/games", "GET /v1/memory/games/", "POST /v1/memory/games/g:flop", "POST /v1/memory/games/:flip"} {
		e := f.do(line, "")
		assert.Equal(t, http.StatusNotFound, e.code, line)
		assert.Equal(t, "ROUTE_NOT_FOUND", e.reason, line)
	}
}

func TestRefusalsHaveTheirHTTPStatus(t *testing.T) {
	f := start(t, Config{})
	for code, err := range map[int]error{
		400: refusal.Invalid("WHY", "no"),
		401: refusal.Unauthenticated("WHY", "no"),
		403: refusal.Forbidden("WHY", "no"),
		404: refusal.NotFound("WHY", "no"),
		409: refusal.NotNow("WHY", "no"),
		429: refusal.Limit("WHY", "no"),
		503: refusal.Unavailable("WHY", "no"),
		504: refusal.Timeout("WHY", "no"),
	} {
		f.willAnswer(nil, err)
		e := f.do("GET /v1/memory/games", "")
		assert.Equal(t, []any{code, "WHY", "no"}, []any{e.code, e.reason, e.message})
	}
	f.willAnswer(nil, refusal.Limit("WHY", "no").After(1200*time.Millisecond))
	assert.Equal(t, "2", f.do("GET /sudoku", "").header.Get("Retry-After"))

	f.willAnswer(nil, errors.New("the code is secret"))
	e := f.do("GET /sudoku", "")
	assert.Equal(t, http.StatusInternalServerError, e.code)
	assert.NotContains(t, e.body, "secret")
}

func TestRepliesKeepEmptyListsAndTheClassicShape(t *testing.T) {
	f := start(t, Config{})
	assert.JSONEq(t, `{"games":[],"nextPageToken":""}`, f.do("GET /v1/memory/games", "").body)

	f.willAnswer(&sudokuv1.GetSampleResponse{Problem: []int32{0, 2}, Solution: []int32{1, 2}}, nil)
	assert.JSONEq(t, `{"problem":[null,2],"solution":[1,2]}`, f.do("GET /sudoku", "").body)
	f.willAnswer(&sudokuv1.VerifyResponse{Status: sudokuv1.Status_STATUS_VALID}, nil)
	assert.JSONEq(t, `{"status":"valid","invalidIndexes":[]}`, f.do("POST /sudoku/verify", "").body)
}

func TestReadinessFollowsTheServices(t *testing.T) {
	f := start(t, Config{})
	assert.Equal(t, http.StatusOK, f.do("GET /readyz", "").code)

	f.server.SetReady(memoryv1.MemoryService_ServiceDesc.ServiceName, false)
	e := f.do("GET /readyz", "")
	assert.Equal(t, http.StatusServiceUnavailable, e.code)
	assert.Contains(t, e.body, `"memory":false`)
	assert.Contains(t, e.body, `"sudoku":true`)

	f.server.Stop(0)
	for _, line := range []string{"GET /v1/memory/games", watch, "GET /sudoku"} {
		e := f.do(line, "")
		assert.Equal(t, http.StatusServiceUnavailable, e.code, line)
		assert.Equal(t, "SERVICE_UNAVAILABLE", e.reason, line)
	}
	assert.Equal(t, http.StatusOK, f.do("GET /healthz", "").code)
}

func TestOnlyListedOriginsAreAllowed(t *testing.T) {
	allowed := func(f *fixture, origin string) string {
		return f.do("OPTIONS /v1/memory/games", "", "Origin", origin, "Access-Control-Request-Method", "POST",
			"Access-Control-Request-Headers", "authorization,content-type").header.Get("Access-Control-Allow-Origin")
	}
	assert.Empty(t, allowed(start(t, Config{}), "https://example.com"))
	f := start(t, Config{Origins: []string{"https://example.com"}})
	assert.Equal(t, "https://example.com", allowed(f, "https://example.com"))
	assert.Empty(t, allowed(f, "https://example.org"))
}
