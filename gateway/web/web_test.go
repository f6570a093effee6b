package web

import (
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func fetch(method, path string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, path, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply := httptest.NewRecorder()
	Handler().ServeHTTP(reply, request)
	return reply
}

var reference = regexp.MustCompile(`(?:href|src)="([^"#?][^"]*)"`)

func TestPagesLinkOnlyToThisSiteAndUseEveryAsset(t *testing.T) {
	used := map[string]bool{}
	for _, p := range append([]page{{Path: "/nowhere"}}, pages...) {
		reply := fetch(http.MethodGet, p.Path)
		assert.Equal(t, policy, reply.Header().Get("Content-Security-Policy"))
		for _, match := range reference.FindAllStringSubmatch(reply.Body.String(), -1) {
			target := match[1]
			require.Regexp(t, `^/([^/]|$)`, target, "on %s", p.Path)
			if target != "/docs" { // the gateway's
				assert.Equal(t, http.StatusOK, fetch(http.MethodGet, target).Code, "%s on %s", target, p.Path)
			}
			used[strings.Replace(target, "/"+builtSite().assets.version, "", 1)] = true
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

func TestOnlyThisVersionsAssetsAreKeptForEver(t *testing.T) {
	current, err := builtSite().assets.url("js/theme.js")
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
