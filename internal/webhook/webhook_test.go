package webhook

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/refusal"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}

// The rule is tested as a pure function: nothing here is dialled.
func TestOnlyPublicAddressesMayBeCalled(t *testing.T) {
	for _, text := range []string{
		"127.0.0.1", "0.0.0.0", "0.1.2.3", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254", "100.100.100.200", "198.18.0.1",
		"224.0.0.1", "255.255.255.255", "::", "::1", "::ffff:10.0.0.1", "::10.0.0.1", "fe80::1%eth0", "fd00:ec2::254", "ff02::1",
		"64:ff9b::a00:1", "2002:a00:1::", "2001::1",
	} {
		assert.False(t, mayCall(netip.MustParseAddr(text), nil), text)
	}
	for _, text := range []string{"8.8.8.8", "172.32.0.1", "::ffff:8.8.8.8", "2606:4700::1"} {
		assert.True(t, mayCall(netip.MustParseAddr(text), nil), text)
	}
	assert.True(t, mayCall(netip.MustParseAddr("::ffff:127.0.0.1"), loopback))
	assert.False(t, mayCall(netip.MustParseAddr("10.0.0.1"), loopback))
}

func TestAURLMustBeWhole(t *testing.T) {
	for _, text := range []string{"example.com/hook", "ftp://example.com", "http://", "http://:80", "http://a b", "http://a:0", "http://a:70000", "http://a/\n"} {
		assert.Equal(t, "INVALID_URL", refusal.Reason(CheckURL(text)), text)
	}
	assert.NoError(t, CheckURL("HTTPS://example.com:8443/hook?a=1"))
}

func TestAMessageIsSignedWithEachSecretAndGoesOnlyWhereAllowed(t *testing.T) {
	secrets := []string{NewSecret(), NewSecret()}
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		body, _ := io.ReadAll(r.Body)
		for _, secret := range secrets {
			verifier, _ := standardwebhooks.NewWebhook(secret)
			assert.NoError(t, verifier.Verify(body, r.Header))
		}
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	}))
	defer server.Close()

	_, err := NewSender(nil).Send(t.Context(), Endpoint{server.URL, secrets}, "id", []byte("{}"))
	require.Equal(t, errPrivateAddress, err)
	assert.Zero(t, calls.Load())

	status, err := NewSender(loopback).Send(t.Context(), Endpoint{server.URL, secrets}, "id", []byte("{}"))
	require.NoError(t, err)
	assert.Equal(t, http.StatusTemporaryRedirect, status)
	assert.EqualValues(t, 1, calls.Load(), "a redirect is not followed")
}

func TestRetriesLastAboutThreeDays(t *testing.T) {
	var total time.Duration
	for failures, again := 1, true; again; failures++ {
		var wait time.Duration
		wait, again = RetryAfter(failures)
		total += wait
	}
	assert.InDelta(t, 80, total.Hours(), 5)
}
