package web

import (
	"compress/gzip"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var plainSite = Handler().(*site)

func fetch(method, path string, headers ...string) *httptest.ResponseRecorder {
	return fetchFrom(plainSite, method, path, headers...)
}

func fetchFrom(handler http.Handler, method, path string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, path, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, request)
	return reply
}

var reference = regexp.MustCompile(`(?:href|src)="([^"#?][^"]*)"`)

func TestPagesLinkOnlyToThisSiteAndUseEveryAsset(t *testing.T) {
	used := map[string]bool{"/assets/embed.js": true} // by other sites' pages
	for _, p := range slices.AppendSeq([]*page{{Path: "/nowhere"}}, maps.Values(plainSite.pages)) {
		reply := fetch(http.MethodGet, p.Path)
		assert.Equal(t, policy(nil), reply.Header().Get("Content-Security-Policy"))
		for _, match := range reference.FindAllStringSubmatch(reply.Body.String(), -1) {
			target := match[1]
			require.Regexp(t, `^/([^/]|$)`, target, "on %s", p.Path)
			if target != "/docs" { // the gateway's
				assert.Equal(t, http.StatusOK, fetch(http.MethodGet, target).Code, "%s on %s", target, p.Path)
			}
			used[strings.Replace(target, "/"+plainSite.assets.version, "", 1)] = true
		}
	}
	require.NoError(t, fs.WalkDir(embedded, "assets", func(name string, entry fs.DirEntry, err error) error {
		assert.True(t, entry.IsDir() || used["/"+name], "no page uses %s", name)
		return err
	}))
}

func TestStatuses(t *testing.T) {
	assert.Equal(t, http.StatusOK, fetch(http.MethodGet, "/play/memory/").Code)
	assert.Equal(t, http.StatusNotFound, fetch(http.MethodGet, "/play/chess").Code)
	assert.Equal(t, http.StatusNotFound, fetch(http.MethodGet, "/assets/1/../pages/layout.html").Code)
	assert.Equal(t, http.StatusMethodNotAllowed, fetch(http.MethodPost, "/").Code)
	etag := fetch(http.MethodGet, "/").Header().Get("ETag")
	assert.Equal(t, http.StatusNotModified, fetch(http.MethodGet, "/", "If-None-Match", etag).Code)
}

func TestAQRCodeIsRefusedForABadOrLongRequest(t *testing.T) {
	for body, want := range map[string]int{
		`{"text": "https://example.com/"}`: http.StatusOK,
		`{"text": 3}`:                      http.StatusBadRequest,
		`{"text": "` + strings.Repeat("x", maxQRRequestBytes) + `"}`: http.StatusBadRequest,
	} {
		reply := httptest.NewRecorder()
		plainSite.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, qrPath, strings.NewReader(body)))
		assert.Equal(t, want, reply.Code, body)
	}
}

func TestRatingsAreOfferedOnlyForGamesForTwo(t *testing.T) {
	assert.Equal(t, []string{"mastermind", "memory", "connect4"}, gamesForTwo(plainSite.games))
	s, err := newSite(Config{Services: []string{"players", "sudoku"}})
	require.NoError(t, err)
	assert.Equal(t, http.StatusNotFound, fetchFrom(s, http.MethodGet, "/ratings").Code)
	assert.NotContains(t, fetchFrom(s, http.MethodGet, "/").Body.String(), "/ratings")
}

func TestOnlyThisVersionsAssetsAreKeptForEver(t *testing.T) {
	current, err := plainSite.assets.url("js/theme.js")
	require.NoError(t, err)
	assert.Contains(t, fetch(http.MethodGet, current).Header().Get("Cache-Control"), "immutable")

	other := fetch(http.MethodGet, "/assets/older/js/theme.js")
	assert.Equal(t, http.StatusOK, other.Code)
	assert.Equal(t, "no-cache", other.Header().Get("Cache-Control"))
}

func TestRepliesAreCompressedOnlyOnRequest(t *testing.T) {
	plain := fetch(http.MethodGet, "/", "Accept-Encoding", "br, gzip;q=0")
	assert.Empty(t, plain.Header().Get("Content-Encoding"))

	reader, err := gzip.NewReader(fetch(http.MethodGet, "/", "Accept-Encoding", "br, GZIP;q=0.5").Body)
	require.NoError(t, err)
	unpacked, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, plain.Body.String(), string(unpacked))
}

func TestEveryLinkIsUnderTheBasePath(t *testing.T) {
	s, err := newSite(Config{BasePath: "/games"})
	require.NoError(t, err)
	for path := range s.pages {
		for _, prefix := range []string{"", "/embed/de"} {
			for _, match := range reference.FindAllStringSubmatch(fetchFrom(s, http.MethodGet, prefix+path).Body.String(), -1) {
				assert.Regexp(t, "^/games(/assets|"+prefix+")/", match[1], "on %s", prefix+path)
			}
		}
	}
}

func TestAGameThatIsNotDeployedOrHasNoPageIsNotOffered(t *testing.T) {
	s, err := newSite(Config{Services: []string{"players", "memory", "chess", "connect4-ai"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"memory"}, s.games)
	assert.Equal(t, http.StatusNotFound, fetchFrom(s, http.MethodGet, "/play/sudoku").Code)
	assert.Equal(t, http.StatusNotFound, fetchFrom(s, http.MethodGet, "/play/sudoku/viewer").Code)
	for path := range s.pages {
		assert.NotRegexp(t, `(/play/|value=")(sudoku|connect4|mastermind)`, fetchFrom(s, http.MethodGet, path).Body.String(), path)
	}
}

func TestOnlyTheEmbedOriginsMayFrameAPage(t *testing.T) {
	const header = "Content-Security-Policy"
	assert.Contains(t, fetch(http.MethodGet, "/embed/en/play/memory").Header().Get(header), "frame-ancestors 'none';")
	s, err := newSite(Config{EmbedOrigins: []string{"https://a.example", "https://b.example"}})
	require.NoError(t, err)
	assert.Contains(t, fetchFrom(s, http.MethodGet, "/embed/en/play/memory").Header().Get(header), "frame-ancestors https://a.example https://b.example;")
}
