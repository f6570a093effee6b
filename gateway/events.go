package gateway

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/rpc"
)

const eventStream = "text/event-stream"

// serveEvents answers a streaming call with Server-Sent Events: each reply is a `data:` line, and a
// failure after the stream has begun is a last event named "error". A failure before that is returned.
func (g *Gateway) serveEvents(w http.ResponseWriter, r *http.Request, route *route, request proto.Message) error {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(g.stopping, cancel)()

	events := newEventWriter(w, g.config.Heartbeat, cancel)
	err := relay(ctx, route, request, events, r.Method == http.MethodHead)
	begun := events.stopHeartbeat()
	if g.stopping.Err() != nil {
		err = rpc.ErrStopping
	}
	switch {
	case errors.Is(err, io.EOF):
		events.write("")
	case begun:
		events.write("event: error\ndata: " + string(statusJSON(g.statusOf(r, err))) + "\n\n")
	default:
		return err
	}
	return nil
}

// relay copies a stream's replies to events, and returns io.EOF if the stream ends well.
func relay(ctx context.Context, route *route, request proto.Message, events *eventWriter, headersOnly bool) error {
	var stream grpc.ClientStream
	err := rpc.OnFreshStack(func() (err error) {
		if stream, err = route.conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, gameclient.Path(route.method)); err != nil {
			return err
		}
		// io.EOF means that the stream has failed already, and RecvMsg will say how.
		if err := stream.SendMsg(request); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		return stream.CloseSend()
	})
	if err != nil {
		return err
	}
	// A service sends its headers once it has accepted the call, and none if it refuses.
	if headers, _ := stream.Header(); headers != nil {
		events.write("")
		if headersOnly {
			return io.EOF
		}
	}
	for {
		reply := gameclient.Blank(route.method.Output())
		if err := stream.RecvMsg(reply); err != nil {
			return err
		}
		if err := rpc.OnFreshStack(func() error { return events.writeReply(reply) }); err != nil {
			return err
		}
	}
}

// An eventWriter shares a response between a stream's replies and its heartbeats. The heartbeats come
// from a timer, so that an idle watcher costs no second goroutine.
type eventWriter struct {
	w      http.ResponseWriter
	hangUp func()

	mu        sync.Mutex
	begun     bool
	heartbeat *time.Timer // nil once stopped
}

func newEventWriter(w http.ResponseWriter, interval time.Duration, hangUp func()) *eventWriter {
	e := &eventWriter{w: w, hangUp: hangUp}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.heartbeat = time.AfterFunc(interval, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if e.heartbeat != nil {
			e.writeLocked(": heartbeat\n\n")
			e.heartbeat.Reset(interval)
		}
	})
	return e
}

// stopHeartbeat reports whether the response has begun.
func (e *eventWriter) stopHeartbeat() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.heartbeat.Stop()
	e.heartbeat = nil
	return e.begun
}

func (e *eventWriter) writeReply(reply proto.Message) error {
	text, err := replyJSON.Marshal(reply)
	if err == nil {
		e.write("data: " + string(text) + "\n\n")
	}
	return err
}

// write begins the response if need be, and sends text.
func (e *eventWriter) write(text string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.writeLocked(text)
}

func (e *eventWriter) writeLocked(text string) {
	if !e.begun {
		e.begun = true
		e.w.Header().Set("Content-Type", eventStream)
		e.w.Header().Set("Cache-Control", "no-store")
		e.w.Header().Set("X-Accel-Buffering", "no") // or nginx holds events back
	}
	if _, err := io.WriteString(e.w, text); err != nil || http.NewResponseController(e.w).Flush() != nil {
		e.hangUp()
	}
}
