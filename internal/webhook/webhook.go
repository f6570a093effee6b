// Package webhook posts messages by the Standard Webhooks specification, to public addresses only
// unless the operator allows more. Its caller stores the messages, and decides when each is due.
package webhook

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"syscall"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// Timeout bounds one attempt, from the look-up of the host to the end of the answer.
const Timeout = 15 * time.Second

// maxAnswer bounds an answer's headers, and how much of its body is read so that the connection can be used again.
const maxAnswer = 64 << 10

// retryWaits are the times between a message's attempts: about three days in all.
var retryWaits = []time.Duration{
	5 * time.Second, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 5 * time.Hour, 10 * time.Hour, 14 * time.Hour, 20 * time.Hour, 24 * time.Hour,
}

// RetryAfter returns how long to wait after so many failed attempts, or false if it is time to give up.
// It adds up to a tenth at random, so that messages which failed together do not come back together.
func RetryAfter(failures int) (time.Duration, bool) {
	if failures > len(retryWaits) {
		return 0, false
	}
	wait := retryWaits[failures-1]
	return wait + mathrand.N(wait/10), true
}

// NewSecret returns a key for signatures, in the specification's form.
func NewSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // never fails
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

// Endpoint is where messages go. Each is signed with every one of the secrets.
type Endpoint struct {
	URL     string
	Secrets []string
}

// Sender posts messages.
type Sender struct{ client *http.Client }

var errPrivateAddress = errors.New("the address is private, and the server's --webhook-networks does not allow it")

// NewSender returns a sender that calls public addresses, and those in the allowed networks.
func NewSender(allowed []netip.Prefix) *Sender {
	// The check is on the very address that is about to be dialled, after any look-up. For the same
	// reason there is no proxy, which would do a look-up of its own.
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if parsed, err := netip.ParseAddrPort(address); err != nil || !mayCall(parsed.Addr(), allowed) {
			return errPrivateAddress
		}
		return nil
	}}
	return &Sender{&http.Client{
		Timeout:       Timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext:            dialer.DialContext,
			MaxIdleConnsPerHost:    8,
			IdleConnTimeout:        time.Minute,
			TLSHandshakeTimeout:    Timeout,
			MaxResponseHeaderBytes: maxAnswer,
		},
	}}
}

// Close drops the connections that are idle.
func (s *Sender) Close() { s.client.CloseIdleConnections() }

// Send posts a JSON message once, and returns the answer's status. The id is the same for each attempt
// at a message. An error is fit to show to the endpoint's owner.
func (s *Sender) Send(ctx context.Context, to Endpoint, id string, body []byte) (status int, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.URL, bytes.NewReader(body))
	if err != nil {
		return 0, explain(err)
	}
	now := time.Now()
	signatures := make([]string, len(to.Secrets))
	for i, secret := range to.Secrets {
		signer, err := standardwebhooks.NewWebhook(secret)
		if err == nil {
			signatures[i], err = signer.Sign(id, now, body)
		}
		if err != nil {
			return 0, errors.New("the stored secret is damaged: rotate it")
		}
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Parlor")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	answer, err := s.client.Do(request)
	if err != nil {
		return 0, explain(err)
	}
	defer answer.Body.Close()
	_, _ = io.CopyN(io.Discard, answer.Body, maxAnswer) // only the status counts
	return answer.StatusCode, nil
}

// explain says why a request failed, without the addresses of the server's own network.
func explain(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if failed.Timeout() {
			return fmt.Errorf("there was no answer within %v", Timeout)
		}
		err = failed.Err
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("the host's name could not be looked up")
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return failed.Err
	}
	return err
}
