package gateway

import (
	"net/http"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}

func TestAnAddressIsLimitedOnlyWithoutAToken(t *testing.T) {
	f := start(t, Config{CallsPerSecond: 0.001, TrustedProxies: loopback})
	assert.Equal(t, http.StatusOK, f.do("GET /sudoku", "").code)

	e := f.do("POST /v1/sudoku:verify", "")
	assert.Equal(t, http.StatusTooManyRequests, e.code)
	assert.Equal(t, "RATE_LIMITED", e.reason)
	assert.NotEmpty(t, e.header.Get("Retry-After"))

	assert.Equal(t, http.StatusOK, f.do("GET /sudoku", "", "Authorization", "Bearer t").code)
	assert.Equal(t, http.StatusOK, f.do("GET /sudoku", "", "X-Forwarded-For", "192.0.2.1").code)
	assert.Equal(t, http.StatusOK, f.do("GET /healthz", "").code)
}

func TestGuestsAreLimitedWhateverTheHeaders(t *testing.T) {
	f := start(t, Config{GuestsPerMinute: 0.01})
	const create = "POST /v1/players:createGuest"
	assert.Equal(t, http.StatusOK, f.do(create, "").code)
	assert.Equal(t, "TOO_MANY_GUESTS", f.do(create, "", "Authorization", "Bearer t", "X-Forwarded-For", "192.0.2.1").reason)
}

func TestOnlyTrustedProxiesNameTheCaller(t *testing.T) {
	limits := newAddressLimits(Config{TrustedProxies: loopback})
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:80", []string{"192.0.2.2"}, "192.0.2.1/32"},
		{"127.0.0.1:80", nil, "127.0.0.1/32"},
		{"127.0.0.1:80", []string{"192.0.2.9, 192.0.2.2, 127.0.0.5"}, "192.0.2.2/32"},
		{"127.0.0.1:80", []string{"192.0.2.9", "192.0.2.2:4711"}, "192.0.2.2/32"},
		{"127.0.0.1:80", []string{"192.0.2.9, unknown"}, "127.0.0.1/32"},
		{"[::ffff:127.0.0.1]:80", []string{"2001:db8::1:2"}, "2001:db8::/64"},
	} {
		request := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		assert.Equal(t, c.want, limits.networkOf(request).String(), "%+v", c)
	}
}
