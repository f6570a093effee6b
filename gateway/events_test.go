package gateway

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/refusal"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

const watch = "GET /v1/memory/games/g:watch"

func sendView(stream grpc.ServerStream, id string) error {
	return stream.SendMsg(&memoryv1.WatchGameResponse{Game: &memoryv1.Game{Id: id}})
}

func TestEachReplyIsOneEventAndALateFailureTheLast(t *testing.T) {
	f := start(t, Config{})
	f.willStream(func(stream grpc.ServerStream) error {
		_ = sendView(stream, "first")
		_ = sendView(stream, "two\n\ndata: lines")
		return refusal.NotFound("GAME_NOT_FOUND", "the game was deleted")
	})
	e := f.do(watch, "")
	assert.Equal(t, http.StatusOK, e.code)
	assert.Equal(t, "text/event-stream", e.header.Get("Content-Type"))
	events := strings.Split(strings.TrimSuffix(e.body, "\n\n"), "\n\n")
	require.Len(t, events, 3)
	assert.Regexp(t, `^data: \{"game": ?\{"id": ?"first".*\}$`, events[0])
	assert.Contains(t, events[1], `two\n\ndata: lines`)
	assert.Regexp(t, "^event: error\ndata: .*GAME_NOT_FOUND.*$", events[2])
}

func TestARefusedStreamIsAPlainError(t *testing.T) {
	f := start(t, Config{})
	f.willStream(func(grpc.ServerStream) error { return refusal.NotFound("GAME_NOT_FOUND", "no such game") })
	e := f.do(watch, "")
	assert.Equal(t, http.StatusNotFound, e.code)
	assert.Equal(t, "GAME_NOT_FOUND", e.reason)
}

// idle accepts a stream, sends nothing, and closes ended when the stream is cancelled.
func idle(ended chan struct{}) func(grpc.ServerStream) error {
	return func(stream grpc.ServerStream) error {
		defer close(ended)
		_ = stream.SendHeader(nil)
		<-stream.Context().Done()
		return nil
	}
}

func TestAnIdleStreamHasHeartbeatsAndEndsWithItsReader(t *testing.T) {
	f, ended := start(t, Config{Heartbeat: time.Millisecond}), make(chan struct{})
	accepted := make(chan struct{})
	f.willStream(func(stream grpc.ServerStream) error {
		close(accepted)
		return idle(ended)(stream)
	})
	response := f.open(watch, nil)
	lines := bufio.NewScanner(response.Body)
	for _, want := range []string{": heartbeat", "", ": heartbeat"} {
		require.True(t, lines.Scan())
		assert.Equal(t, want, lines.Text())
	}
	<-accepted
	response.Body.Close()
	<-ended
}

func TestAnAcceptedStreamBeginsAtOnceAndIsToldOfAShutdown(t *testing.T) {
	f := start(t, Config{Heartbeat: time.Hour})
	f.willStream(idle(make(chan struct{})))
	response := f.open(watch, nil)
	defer response.Body.Close()
	f.gateway.EndStreams()
	rest, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Regexp(t, "^event: error\ndata: .*SHUTTING_DOWN", string(rest))
}
