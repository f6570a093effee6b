package openenv

import (
	"bufio"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gorilla/websocket"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
)

// writeTimeout is how long a client may leave its connection full before it is dropped.
const writeTimeout = 30 * time.Second

// writeBuffers are lent to a socket only while it writes, since most are waiting for a model.
var writeBuffers sync.Pool

// envelope is a message to the client.
type envelope struct {
	Type string `json:"type"`
	Data any    `json:"data"`
}

func errorEnvelope(err error) envelope { return envelope{"error", failureOf(err)} }

// allowsOrigin lets in programs, which send no origin, and the pages that may call the REST API.
func (b *bridge) allowsOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	page, err := url.Parse(origin)
	return origin == "" || err == nil && page.Host == r.Host || slices.Contains(b.Origins, origin) || slices.Contains(b.Origins, "*")
}

// hijackable lets the WebSocket library take a connection over through the gateway's wrappers, which it cannot see past.
type hijackable struct{ http.ResponseWriter }

func (w hijackable) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return http.NewResponseController(w.ResponseWriter).Hijack()
}

func (b *bridge) serveSocket(w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{CheckOrigin: b.allowsOrigin, WriteBufferPool: &writeBuffers, WriteBufferSize: 8 << 10}
	socket, err := upgrader.Upgrade(hijackable{w}, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	defer socket.Close()
	defer b.sockets.Add(-1)
	if b.sockets.Add(1) > int64(b.Sockets) {
		hangUp(socket, websocket.CloseTryAgainLater,
			refusal.Limit("TOO_MANY_EPISODES", "the server has reached its limit of %d sessions of this game", b.Sockets))
		return
	}
	ctx, cancel := context.WithCancel(b.Stopping)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = socket.Close() })()
	s := &session{bridge: b, caller: r}
	defer s.close()

	socket.SetReadLimit(maxMessageBytes)
	for {
		_ = socket.SetReadDeadline(time.Now().Add(b.Idle)) // a broken socket fails the read too
		_, message, err := socket.ReadMessage()
		if silence, ok := errors.AsType[net.Error](err); ok && silence.Timeout() {
			hangUp(socket, websocket.CloseNormalClosure, refusal.Timeout("EPISODE_IDLE", "the session has had no message for %v, and is closed", b.Idle))
		}
		if err != nil {
			return
		}
		reply, goesOn := s.answer(ctx, message)
		if !goesOn {
			hangUp(socket, websocket.CloseNormalClosure, nil)
			return
		}
		if send(socket, reply) != nil {
			return
		}
	}
}

// answer returns the reply to one message, or false if the client has asked to close.
func (s *session) answer(ctx context.Context, message []byte) (reply envelope, goesOn bool) {
	var asked struct {
		Type string         `json:"type"`
		Data jsontext.Value `json:"data"`
	}
	if json.Unmarshal(message, &asked) != nil {
		return envelope{"error", failure{`a message is a JSON object with "type" and "data"`, "INVALID_JSON", "MALFORMED_REQUEST"}}, true
	}
	var seen result
	var err error
	switch asked.Type {
	case "step":
		seen, err = s.step(asked.Data)
	case "reset":
		err = rpc.OnFreshStack(func() error {
			fields, err := membersOf(asked.Data)
			if err == nil {
				seen, err = s.reset(ctx, fields)
			}
			return err
		})
	case "state":
		return envelope{"state", s.state}, true
	case "close":
		return envelope{}, false
	default:
		return envelope{"error", failure{"a message's type is reset, step, state or close", "UNKNOWN_TYPE", "MALFORMED_REQUEST"}}, true
	}
	if err != nil {
		return errorEnvelope(err), true
	}
	return envelope{"observation", seen}, true
}

func send(socket *websocket.Conn, message envelope) error {
	_ = socket.SetWriteDeadline(time.Now().Add(writeTimeout)) // it only notes the time
	frame, err := socket.NextWriter(websocket.TextMessage)
	if err != nil {
		return err
	}
	return errors.Join(json.MarshalWrite(frame, message), frame.Close())
}

// hangUp tells the client why, if there is a cause, and that the socket closes. The client may have gone already.
func hangUp(socket *websocket.Conn, code int, cause error) {
	why := ""
	if cause != nil {
		why, _ = refusal.Reason(cause), send(socket, errorEnvelope(cause))
	}
	_ = socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, why), time.Now().Add(time.Second))
}
