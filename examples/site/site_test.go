package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/parlortest"
)

// browser is one reader's, which calls the site with a cookie and Parlor with the token that it got.
type browser struct {
	t                  *testing.T
	name, site, parlor string
}

type visit struct {
	Token string
	Game  struct {
		ID, State string
		Secret    []int
	}
}

func (b browser) fetch(method, url, header, body string, reply any) int {
	request, err := http.NewRequestWithContext(b.t.Context(), method, url, strings.NewReader(body))
	require.NoError(b.t, err)
	name, value, _ := strings.Cut(header, ": ")
	request.Header.Set(name, value)
	response, err := http.DefaultClient.Do(request)
	require.NoError(b.t, err)
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		require.NoError(b.t, json.NewDecoder(response.Body).Decode(reply))
	}
	return response.StatusCode
}

func (b browser) open() (v visit) {
	require.Equal(b.t, http.StatusOK, b.fetch(http.MethodPost, b.site+"/puzzle", "Cookie: reader="+b.name, "", &v))
	return v
}

func (b browser) play(verb string, fields map[string]any) visit {
	v := b.open()
	body, _ := json.Marshal(fields)
	url := b.parlor + "/v1/mastermind/games/" + v.Game.ID + ":" + verb
	require.Equal(b.t, http.StatusOK, b.fetch(http.MethodPost, url, "Authorization: Bearer "+v.Token, string(body), &v))
	return v
}

func (b browser) awaitStanding(want standing) {
	b.t.Helper()
	assert.EventuallyWithT(b.t, func(c *assert.CollectT) {
		var got standing
		b.fetch(http.MethodGet, b.site+"/standing", "Cookie: reader="+b.name, "", &got)
		assert.Equal(c, want, got)
	}, time.Minute, 20*time.Millisecond)
}

func TestAReaderGetsAPuzzleATokenAStreakAndARank(t *testing.T) {
	var day atomic.Int32
	server := parlortest.Start(t, parlortest.WithClock(func() time.Time { return time.Date(2030, time.June, 15+int(day.Load()), 12, 0, 0, 0, time.UTC) }))
	site := httptest.NewServer(routes(parlor{server.URL(), server.BackendToken("site")}))
	defer site.Close()
	ann, bob := browser{t, "Ann", site.URL, server.URL()}, browser{t, "Bob", site.URL, server.URL()}
	assert.Equal(t, http.StatusUnauthorized, ann.fetch(http.MethodPost, site.URL+"/puzzle", "Cookie: other=1", "", nil))

	for streak := 1; streak <= 2; streak++ {
		first := ann.open()
		assert.Empty(t, first.Game.Secret)
		ann.awaitStanding(standing{Streak: streak - 1, LongestStreak: streak - 1, Neighbours: []neighbour{}})

		secret := bob.play("resign", map[string]any{}).Game.Secret
		solved := ann.play("guess", map[string]any{"code": secret}).Game
		assert.Equal(t, []string{first.Game.ID, "STATE_FINISHED"}, []string{solved.ID, solved.State})

		board := []neighbour{{1, "Ann", 1000}, {2, "Bob", 0}}
		ann.awaitStanding(standing{Streak: streak, LongestStreak: streak, Rank: 1, Players: 2, Neighbours: board})
		bob.awaitStanding(standing{Rank: 2, Players: 2, Neighbours: board})
		day.Add(1)
	}
}
