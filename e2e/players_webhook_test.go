package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func webhooksOnLoopback(s *system.Settings) {
	s.WebhookNetworks = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
}

// receiver is a site's end of a webhook.
type receiver struct {
	id string

	mu     sync.Mutex
	secret string
	// answer gives the status for a game's message, which has come so many times before.
	answer   func(earlier int) int
	attempts map[string]int
	accepted map[string]*playersv1.GameResult
}

func always(status int) func(int) int { return func(int) int { return status } }

func (d desk) receiver(site context.Context, answer func(earlier int) int) *receiver {
	r := &receiver{answer: answer, attempts: map[string]int{}, accepted: map[string]*playersv1.GameResult{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if body, err := io.ReadAll(request.Body); err == nil {
			w.WriteHeader(r.take(d.t, body, request.Header))
		}
	}))
	d.t.Cleanup(server.Close)
	made := must(d.CreateWebhook(site, &playersv1.CreateWebhookRequest{Url: server.URL}))(d.t)
	r.change(func() { r.id, r.secret = made.GetWebhook().GetId(), made.GetSecret() })
	return r
}

func (r *receiver) take(t *testing.T, body []byte, headers http.Header) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	verifier, _ := standardwebhooks.NewWebhook(r.secret)
	if verifier.Verify(body, headers) != nil {
		return http.StatusUnauthorized
	}
	var message struct {
		Type string
		Data json.RawMessage
	}
	result := &playersv1.GameResult{}
	assert.NoError(t, json.Unmarshal(body, &message))
	assert.NoError(t, protojson.Unmarshal(message.Data, result))
	assert.Equal(t, "game.finished result_"+result.GetGameId(), message.Type+" "+headers.Get("webhook-id"))
	status := r.answer(r.attempts[result.GetGameId()])
	if r.attempts[result.GetGameId()]++; status == http.StatusOK {
		r.accepted[result.GetGameId()] = result
	}
	return status
}

func (r *receiver) change(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

func (r *receiver) has(ids ...string) (all bool) {
	r.change(func() { all = !slices.ContainsFunc(ids, func(id string) bool { return r.accepted[id] == nil }) })
	return all
}

// delivery waits for a game's entry in a webhook's log to have so many attempts behind it.
func (d desk) delivery(site context.Context, webhook, game string, attempts int32) (found *playersv1.Delivery) {
	d.t.Helper()
	eventually(d.t, func() bool {
		log, _ := d.ListDeliveries(site, &playersv1.ListDeliveriesRequest{Id: webhook})
		for _, found = range log.GetDeliveries() {
			if found.GetGameId() == game && found.GetAttemptCount() == attempts {
				return true
			}
		}
		return false
	})
	return found
}

func resignOne(ctx context.Context, conn conn) (string, error) {
	games := mastermindv1.NewMastermindServiceClient(conn)
	made, err := games.CreateGame(ctx, &mastermindv1.CreateGameRequest{})
	if err == nil {
		_, err = games.ResignGame(ctx, &mastermindv1.ResignGameRequest{Id: made.GetGame().GetId()})
	}
	return made.GetGame().GetId(), err
}

func TestAWebhookIsRetriedRotatedTurnedOffAndReplayed(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		d, site := deskOn(t, systemtest.REST(sys.URL())), backend(t, sys, "site")
		ann := client.AsPlayer(site, "ann")
		r := d.receiver(site, always(http.StatusInternalServerError))
		// A second webhook answers nothing for as long as the test lasts.
		stalled := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-t.Context().Done() }))
		t.Cleanup(stalled.Close)
		must(d.CreateWebhook(site, &playersv1.CreateWebhookRequest{Url: stalled.URL}))(t)

		first := must(resignOne(ann, sys.Conn))(t)
		tried := d.delivery(site, r.id, first, 1)
		assert.Equal(t, "DELIVERY_STATE_PENDING 500", fmt.Sprint(tried.GetState(), " ", tried.GetHttpStatus()))
		rotation := &playersv1.RotateWebhookSecretRequest{Id: r.id, RequestId: "1"}
		rotated := must(d.RotateWebhookSecret(site, rotation))(t).GetSecret()
		assert.Equal(t, rotated, must(d.RotateWebhookSecret(site, rotation))(t).GetSecret())
		r.change(func() { r.answer = always(http.StatusOK) })
		clock.skip(time.Minute)
		eventually(t, func() bool { return r.has(first) }) // under the old secret

		clock.skip(24 * time.Hour)
		second := must(resignOne(ann, sys.Conn))(t)
		assert.EqualValues(t, http.StatusUnauthorized, d.delivery(site, r.id, second, 1).GetHttpStatus(), "the old secret has ended")
		r.change(func() { r.secret, r.answer = rotated, always(http.StatusGone) })
		clock.skip(time.Minute)
		eventually(t, func() bool {
			hooks, _ := d.ListWebhooks(site, &playersv1.ListWebhooksRequest{})
			return slices.ContainsFunc(hooks.GetWebhooks(), func(w *playersv1.Webhook) bool { return !w.GetEnabled() })
		})
		missed := must(resignOne(ann, sys.Conn))(t)
		var err error
		eventually(t, func() bool {
			var feed *playersv1.ListResultsResponse
			feed, err = d.ListResults(site, &playersv1.ListResultsRequest{})
			return err != nil || len(feed.GetResults()) == 3
		})
		require.NoError(t, err)

		r.change(func() { r.answer = always(http.StatusOK) })
		assert.EqualValues(t, 1, must(d.ReplayWebhook(site, &playersv1.ReplayWebhookRequest{Id: r.id}))(t).GetQueuedCount())
		eventually(t, func() bool { return r.has(second) })
		assert.False(t, r.has(missed), "it ended while the webhook was off")
		assert.EqualValues(t, 3, must(d.ReplayWebhook(site, &playersv1.ReplayWebhookRequest{Id: r.id, Since: &timestamppb.Timestamp{Seconds: 1}}))(t).GetQueuedCount())
		eventually(t, func() bool { return r.has(missed) })

		d.forget(ann)
		assert.Empty(t, must(d.ListDeliveries(site, &playersv1.ListDeliveriesRequest{Id: r.id}))(t).GetDeliveries())
		assert.Empty(t, must(d.ListResults(site, &playersv1.ListResultsRequest{}))(t).GetResults())
	}, webhooksOnLoopback)
}

func TestAWebhookIsItsBackendsAloneAndReachesNoPrivateAddress(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	d, site := deskOn(t, sys.Conn), backend(t, sys, "site")
	r := d.receiver(site, always(http.StatusOK))
	game := must(resignOne(client.AsPlayer(site, "ann"), sys.Conn))(t)
	assert.Contains(t, d.delivery(site, r.id, game, 1).GetError(), "--webhook-networks")
	assert.False(t, r.has(game))

	removal := &playersv1.DeleteWebhookRequest{Id: r.id}
	assertRefused(t, failure(d.DeleteWebhook(backend(t, sys, "rival"), removal)), codes.NotFound, "WEBHOOK_NOT_FOUND")
	assertRefused(t, failure(d.DeleteWebhook(d.user(site, "ann", "Ann"), removal)), codes.PermissionDenied, "BACKEND_REQUIRED")
	must(d.DeleteWebhook(site, removal))(t)

	// No game ends from here on, so these are never called.
	create := func(id int, url string) error {
		return failure(d.CreateWebhook(site, &playersv1.CreateWebhookRequest{Url: sys.URL() + url, RequestId: fmt.Sprint(id)}))
	}
	for id := range 20 {
		require.NoError(t, create(id%10, "/a"))
	}
	assertRefused(t, create(0, "/b"), codes.InvalidArgument, "REQUEST_ID_REUSED")
	assertRefused(t, create(10, "/a"), codes.ResourceExhausted, "TOO_MANY_WEBHOOKS")
}
