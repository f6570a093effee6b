package stall

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pipes is a listener whose connections are in memory, so that a real server runs on synctest's clock.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }

func (p pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	p <- far
	return near, nil
}

func serve(t *testing.T, handler http.HandlerFunc) pipes {
	listener := make(pipes)
	server := &http.Server{Handler: Guard(handler), Protocols: new(http.Protocols)}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener
}

// overBothVersions runs test on the reply to a request with a body.
func overBothVersions(t *testing.T, handler http.HandlerFunc, test func(*testing.T, io.Reader)) {
	for name, use := range map[string]func(*http.Protocols, bool){"1": (*http.Protocols).SetHTTP1, "2": (*http.Protocols).SetUnencryptedHTTP2} {
		t.Run("HTTP "+name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				transport := &http.Transport{DialContext: serve(t, handler).dial, Protocols: new(http.Protocols)}
				use(transport.Protocols, true)
				response, err := (&http.Client{Transport: transport}).Post("http://parlor.test/", "", strings.NewReader("{}"))
				require.NoError(t, err)
				defer response.Body.Close()
				test(t, response.Body)
			})
		})
	}
}

// largeReply is more than HTTP/2's client buffers.
func largeReply(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 6<<20)) }

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	overBothVersions(t, largeReply, func(t *testing.T, reply io.Reader) {
		time.Sleep(timeout + time.Second)
		_, err := io.Copy(io.Discard, reply)
		assert.Error(t, err)
	})
}

func TestASlowReaderGetsTheWholeReply(t *testing.T) {
	overBothVersions(t, largeReply, func(t *testing.T, reply io.Reader) {
		for range 6 {
			time.Sleep(timeout - time.Second)
			_, err := io.CopyN(io.Discard, reply, 1<<20)
			require.NoError(t, err)
		}
	})
}

func TestAQuietStreamIsKept(t *testing.T) {
	overBothVersions(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, "first ")
		w.(http.Flusher).Flush()
		time.Sleep(10 * timeout)
		if r.Context().Err() == nil {
			_, _ = io.WriteString(w, "second")
		}
	}, func(t *testing.T, reply io.Reader) {
		text, err := io.ReadAll(reply)
		require.NoError(t, err)
		assert.Equal(t, "first second", string(text))
	})
}

func TestABodyThatNeverEndsIsDroppedEvenIfNobodyReadsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, _ := serve(t, func(http.ResponseWriter, *http.Request) {}).dial(t.Context(), "", "")
		_, err := io.WriteString(conn, "GET /healthz HTTP/1.1\r\nHost: parlor.test\r\nContent-Length: 10\r\n\r\n{")
		require.NoError(t, err)
		require.NoError(t, conn.SetReadDeadline(time.Now().Add(timeout+time.Second)))
		_, err = io.ReadAll(conn)
		assert.NoError(t, err, "the server has hung up")
	})
}
