package gateway

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
)

func TestRequestsAreReadAsPeopleWriteThem(t *testing.T) {
	f := start(t, Config{})
	for _, c := range []struct{ line, body, want string }{
		{"POST /v1/sudoku:generate", "", `{}`},
		{"POST /v1/sudoku:generate", " \r\n", `{}`},
		{"POST /v1/sudoku:generate", "\uFEFF{\"count\": 2}\r\n", `{"count":2}`},
		{"POST /v1/sudoku:generate", `{"difficulty":"hard","seed":0}`, `{"difficulty":"DIFFICULTY_HARD","seed":"0"}`},
		{"POST /v1/sudoku:generate", `{"difficulty":"Difficulty_Easy","seed":9007199254740993}`, `{"difficulty":"DIFFICULTY_EASY","seed":"9007199254740993"}`},
		{"POST /v1/sudoku:generate", `{"symmetry":"half-turn","time_limit":"1.5s","count":null}`, `{"symmetry":"SYMMETRY_HALF_TURN","timeLimit":"1.500s"}`},
		{"POST /v1/connect4/games", `{"requestId":"r","bot":{"level":"PERFECT"}}`, `{"requestId":"r","bot":{"level":"LEVEL_PERFECT"}}`},
		{"POST /v1/sudoku:verify", `{"problem":[1, null ,3],"solution":[null]}`, `{"problem":[1,0,3],"solution":[0]}`},
		{"POST /sudoku/verify?_=17", `{"problem":[null,2]}`, `{"problem":[0,2]}`},
		{"POST /v1/memory/games/a%3Ab%2Fc:flip", `{"index":0,"requestId":"r"}`, `{"id":"a:b/c","index":0,"requestId":"r"}`},
		{"POST /v1/memory/games/g:resign", `{"id":"g","requestId":"id"}`, `{"id":"g","requestId":"id"}`},
		{"GET /v1/memory/games?state=active&page_size=3", "", `{"state":"STATE_ACTIVE","pageSize":3}`},
		{"GET /v1/memory/games?state=&pageSize=&pageToken&label=a+b&&pageSize=3", "", `{"label":"a b","pageSize":3}`},
		{"GET /v1/memory/games:watch?since=", "", `{}`},
		{"GET /v1/memory/games/a%20b:watch", "", `{"id":"a b"}`},
		{"GET /v1/memory/games:watch?since=2026-12-25T10:00:00+01:00", "", `{"since":"2026-12-25T09:00:00Z"}`},
	} {
		e := f.do(c.line, c.body)
		require.Equal(t, http.StatusOK, e.code, "%s %s: %s", c.line, c.body, e.body)
		assert.JSONEq(t, c.want, protojson.Format(e.request), "%s %s", c.line, c.body)
	}
}

func TestNothingIsDroppedInSilence(t *testing.T) {
	f := start(t, Config{})
	const flip, generate, list = "POST /v1/memory/games/g:flip", "POST /v1/sudoku:generate", "GET /v1/memory/games"
	for _, c := range []struct{ line, body, want string }{
		{flip, `{"indx":3}`, `unknown field "indx"; the fields are id,`},
		{"POST /v1/connect4/games", `{"bot":{"levl":"perfect"}}`, `unknown field "bot.levl"`},
		{"POST /v1/connect4/games", `{"match":{"seats":[{},{"me":true,"open":true}]}}`, "match.seats[1].open cannot be given together with me"},
		{flip, `{"index":1,`, "the body is not valid JSON after byte"},
		{flip, `{"index":1,"index":2}`, "index is given more than once"},
		{flip, `{"requestId":"a","request_id":"b"}`, "request_id is given more than once"},
		{flip, `{"index":1.5}`, "index must be a whole number of 32 bits, but is 1.5"},
		{flip, `{"index":4294967296}`, "index must be a whole number of 32 bits"},
		{flip, `{"index":1}{"index":2}`, "the body is not valid JSON"},
		{flip, `{"id":"h","index":1}`, `id is "h" in the body, but "g" in the path`},
		{flip, `index=3`, "the body is not valid JSON"},
		{flip, `[3]`, "the body must be a JSON object, but is [3]"},
		{flip, "{\"requestId\":\"\xff\"}", "the body is not valid UTF-8"},
		{flip + "?index=3", "", `unknown query parameter "index"`},
		{generate, `{"difficulty":"hardest"}`, `difficulty cannot be "hardest"; it is one of easy, medium, hard,`},
		{generate, `{"timeLimit":2}`, `timeLimit must be a number of seconds such as "1.5s", but is 2`},
		{generate, `{"seed":"abc"}`, `seed must be a whole number of 64 bits, but is "abc"`},
		{"POST /v1/mastermind/games/g:guess", `{"code":[0,null]}`, "code[1] must be a whole number of 32 bits, but is null"},
		{"POST /v1/mastermind/games/g:guess", `{"code":"0123"}`, `code must be a list, but is "0123"`},
		{"POST /sudoku/verify", `{"problems":[]}`, `unknown field "problems"`},
		{list + "?pagesize=3", "", `unknown query parameter "pagesize"; the fields are pageSize,`},
		{list + "?pageSize=3&pageSize=4", "", `"pageSize" is given more than once`},
		{list + "?pageSize=many", "", `parameter "pageSize" must be a whole number of 32 bits, but is "many"`},
		{list + "?page_size=1.5", "", `parameter "page_size" must be a whole number`},
		{list + "?pageSize=3&page_size=4", "", `"page_size" is given more than once`},
		{list + "?pagesize=", "", `unknown query parameter "pagesize"`},
		{list + "?label=100%", "", `cannot be read at "label=100%"`},
		{"GET /v1/connect4/games/g:review?timeLimit=2", "", `parameter "timeLimit" must be a number of seconds such as "1.5s", but is "2"`},
		{list + "?state=over", "", `state cannot be "over"`},
		{list + "?label=%ff", "", `"label" is not valid UTF-8`},
		{list + "?label=a;b", "", "the query cannot be read"},
		{list + "?label.x=1", "", `unknown query parameter "label.x"`},
		{list, `{"pageSize":3}`, "takes no body"},
		{list + "/g?id=h", "", `"id" cannot be a query parameter`},
		{list + "/%ff", "", "the path is not valid UTF-8"},
		{list + ":watch?sinc=1", "", `unknown query parameter "sinc"`},
		{list + ":watch?since=yesterday", "", `"since"`},
	} {
		e := f.do(c.line, c.body)
		assert.Equal(t, http.StatusBadRequest, e.code, "%s %s", c.line, c.body)
		assert.Equal(t, "MALFORMED_REQUEST", e.reason, "%s %s", c.line, c.body)
		assert.Contains(t, e.message, c.want, "%s %s", c.line, c.body)
		assert.NotRegexp(t, "strconv|parsing|proto:", e.message)
		assert.Empty(t, e.method, "%s %s reached the service", c.line, c.body)
	}
}

func TestAServicesRefusalNamesAParameterAsItWasTyped(t *testing.T) {
	f := start(t, Config{})
	f.willAnswer(nil, refusal.Invalid("INVALID_FIELD", "page_size must be at most 500"))
	for _, name := range []string{"pageSize", "page_size"} {
		assert.Equal(t, name+" must be at most 500", f.do("GET /v1/memory/games?"+name+"=501", "").message)
	}
}

func TestTheSizeLimitHoldsHoweverTheBodyIsSent(t *testing.T) {
	f := start(t, Config{})
	const solve = "POST /v1/sudoku:solve"
	bodyOf := func(size int) string { return `{"text":"` + strings.Repeat(".", size-len(`{"text":""}`)) + `"}` }
	assert.Equal(t, http.StatusOK, f.do(solve, bodyOf(rpc.MaxMessageBytes)).code)

	e := f.do(solve, bodyOf(rpc.MaxMessageBytes+1), "Expect", "100-continue")
	assert.Equal(t, http.StatusRequestEntityTooLarge, e.code)
	assert.Contains(t, e.message, "2 MiB")

	chunked := f.open(solve, io.MultiReader(strings.NewReader(bodyOf(rpc.MaxMessageBytes+1))))
	defer chunked.Body.Close()
	assert.Equal(t, http.StatusRequestEntityTooLarge, chunked.StatusCode)

	growsAsProtobuf := `{"problem":[` + strings.Repeat("-1,", 80) + `-1],` + bodyOf(rpc.MaxMessageBytes - 300)[1:]
	assert.Equal(t, http.StatusRequestEntityTooLarge, f.do("POST /v1/sudoku:explain", growsAsProtobuf).code)
}

func TestOnlyKnownHeadersReachAService(t *testing.T) {
	f := start(t, Config{})
	for _, line := range []string{"GET /v1/memory/games", "GET /v1/memory/games:watch", "GET /sudoku"} {
		e := f.do(line, "", "Authorization", "Bearer t", "Parlor-Player", "Zoë", "X-Request-Id", "r-17",
			"Cookie", "private", "Grpc-Metadata-Parlor-Player", "other")
		assert.Equal(t, []string{"Bearer t"}, e.headers["authorization"], line)
		assert.Equal(t, []string{"Zoë"}, e.headers["parlor-player-bin"], line)
		assert.Equal(t, []string{"r-17"}, e.headers["x-request-id"], line)
		assert.Equal(t, "r-17", e.header.Get("X-Request-Id"), line)
		assert.NotRegexp(t, "private|other", e.headers, line)
	}
	assert.Equal(t, http.StatusBadRequest, f.do("GET /sudoku", "", "Authorization", "Bearer é").code)
	assert.Equal(t, http.StatusBadRequest, f.do("GET /sudoku", "", "Parlor-Player", "a", "Parlor-Player", "b").code)
}

func TestAPlayersIDMayComeAsBase64(t *testing.T) {
	f := start(t, Config{})
	for _, line := range []string{"GET /v1/memory/games", "GET /v1/memory/games:watch"} {
		for _, encoded := range []string{"Sm9zw6k=", "Sm9zw6k"} {
			assert.Equal(t, []string{"José"}, f.do(line, "", "parlor-player-bin", encoded).headers["parlor-player-bin"], line)
		}
		e := f.do(line, "", "parlor-player-bin", "José")
		assert.Equal(t, "MALFORMED_REQUEST", e.reason)
		assert.Contains(t, e.message, "base64")
		// The service refuses a call for two users, and one for an empty id, so it must see them.
		assert.Len(t, f.do(line, "", "parlor-player-bin", "Sm9zw6k=", "parlor-player", "ann").headers["parlor-player-bin"], 2)
		assert.Equal(t, []string{""}, f.do(line, "", "parlor-player-bin", "").headers["parlor-player-bin"])
	}
}
