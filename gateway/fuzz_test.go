package gateway

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/rpc"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// Whatever protobuf's own JSON reads is read alike, but for an enum's number that names nothing, and
// a list that is too long.
func FuzzBody(f *testing.F) {
	f.Add(`{"difficulty":"DIFFICULTY_HARD","count":"1e1","timeLimit":"1s","technique":"\u0041","minRating":"NaN"}`)
	f.Add(`{"problem":[1,"2",3e0,-0],"seed":"-1","match":{"seats":[{"botLevel":2},{"me":true,"open":null}],"label":"é\n"}}`)
	f.Add(`{"problem":[null,1],"match":{"seats":[{"bot_level":"easy"}]}}`)
	f.Add(`{"problem":[ 0,9 ,	3],"seed":1}`)
	f.Add(`{"problem":[1,10,[2],1.0]}`)
	f.Add(`{"problem":[1,10,-1,1.0]}`)
	f.Add(`{"problem":[1 2]}`)
	f.Fuzz(func(t *testing.T, body string) {
		for _, ours := range []proto.Message{&sudokuv1.GenerateRequest{}, &sudokuv1.CreateGameRequest{}, &memoryv1.CreateGameRequest{}} {
			theirs := proto.Clone(ours)
			err := decodeBody([]byte(body), ours)
			if !json.Valid([]byte(body)) {
				assert.True(t, err != nil || body == "")
			} else if protojson.Unmarshal([]byte(body), theirs) == nil && !strings.Contains(fmt.Sprint(err), "it is one of") && !rpc.IsInvalidField(err) {
				require.NoError(t, err)
				assert.True(t, proto.Equal(theirs, ours), "%v, not %v", ours, theirs)
			}
		}
	})
}

// Whatever its path, query and headers, a request is answered, or refused with a reason.
func FuzzRequest(f *testing.F) {
	g := start(f, Config{CallsPerSecond: 1e9, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}}).gateway
	f.Add("/v1/memory/games?state=active&page_size=3", "", "10.0.0.1, [::1]:80")
	f.Add("/v1/memory/games:watch?since=2026-12-25T10:00:00+01:00&label=%C3%A9", "", "")
	f.Add("/v1/connect4/games/a%3Ab:review?timeLimit=1s", "", "")
	f.Add("/v1/connect4/games/g:drop", `{"id":"g","column":1}`, "Zoë")
	f.Add("/assets/js/../x", "", "gzip;q=0, *")
	f.Fuzz(func(t *testing.T, target, body, header string) {
		address, err := url.ParseRequestURI(target)
		if err != nil || strings.ContainsFunc(header, unicode.IsControl) {
			return // net/http refuses these
		}
		request := httptest.NewRequest(http.MethodGet, "/", strings.NewReader(body))
		if request.URL = address; body != "" {
			request.Method = http.MethodPost
		}
		for _, name := range []string{"X-Forwarded-For", "Accept-Encoding", playerHeader, rpc.RequestIDHeader} {
			request.Header.Set(name, header)
		}
		reply := httptest.NewRecorder()
		g.ServeHTTP(reply, request)
		require.Less(t, reply.Code, http.StatusInternalServerError, reply.Body)
		if reply.Code >= http.StatusBadRequest && strings.HasPrefix(address.Path, "/v1/") {
			assert.Contains(t, reply.Body.String(), `"reason"`)
		}
	})
}
