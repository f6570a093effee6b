// Package stall drops HTTP clients that stop sending their request or stop reading its reply.
//
// An http.Server's WriteTimeout cannot do this, because it also counts the time for which a handler
// has nothing to say, and so would end every long search and every stream.
package stall

import (
	"net/http"
	"slices"
	"time"
)

// timeout is how long a client has to send its whole body, and again to take each piece of the reply.
const timeout = 30 * time.Second

// pieceBytes is how much of a reply a client must take within one timeout.
const pieceBytes = 256 << 10

// Guard returns a handler that is next, but hangs up on a client that overruns the timeout.
func Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		guarded := &writer{w, http.NewResponseController(w)}
		if r.ContentLength != 0 {
			// This also covers a body that the handler ignores, which the server reads on its own.
			// The server lifts the deadline at the body's end.
			_ = guarded.controller.SetReadDeadline(time.Now().Add(timeout))
		}
		next.ServeHTTP(guarded, r)
		guarded.startClock() // for what the server has yet to flush
	})
}

// A writer has a deadline only while it writes: over HTTP/2, one that passes ends even an idle stream.
type writer struct {
	http.ResponseWriter
	controller *http.ResponseController
}

// Setting a deadline fails only if the connection has closed, or if there is none.
func (w *writer) startClock() { _ = w.controller.SetWriteDeadline(time.Now().Add(timeout)) }
func (w *writer) stopClock()  { _ = w.controller.SetWriteDeadline(time.Time{}) }

func (w *writer) Write(reply []byte) (written int, err error) {
	defer w.stopClock()
	for piece := range slices.Chunk(reply, pieceBytes) {
		w.startClock()
		n, err := w.ResponseWriter.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// FlushError is what an http.ResponseController flushes with.
func (w *writer) FlushError() error {
	w.startClock()
	defer w.stopClock()
	return w.controller.Flush()
}

func (w *writer) Flush() { _ = w.FlushError() }

// Unwrap lets an http.ResponseController set deadlines, or take the connection over.
func (w *writer) Unwrap() http.ResponseWriter { return w.ResponseWriter }
