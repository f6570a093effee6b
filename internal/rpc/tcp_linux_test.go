package rpc

import (
	"context"
	"net"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/refusal"
)

// cutOff makes one of the test's own sockets ignore every packet, as if its cable were pulled.
func cutOff(t *testing.T, socket syscall.Conn) {
	raw, err := socket.SyscallConn()
	require.NoError(t, err)
	dropAll := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K}
	require.NoError(t, raw.Control(func(fd uintptr) {
		assert.NoError(t, unix.SetsockoptSockFprog(int(fd), unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, &unix.SockFprog{Len: 1, Filter: &dropAll}))
	}))
}

type reportingListener struct {
	net.Listener
	accepted chan net.Conn
}

func (l reportingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	l.accepted <- conn
	return conn, err
}

func TestAServiceCutOffTheNetworkIsFoundWithoutWaitingForAPing(t *testing.T) {
	t.Parallel()
	// Go's listeners are Multipath TCP by default, and those take no filter.
	var config net.ListenConfig
	config.SetMultipathTCP(false)
	listener, err := config.Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server, accepted := NewServer(Config{}), make(chan net.Conn, 100)
	go func() { _ = server.Serve(reportingListener{listener, accepted}) }()
	defer server.Stop(0)
	// With pings that would take an hour, only TCP's own timeout can end the call.
	conn, err := Dial(listener.Addr().String(), nil,
		client.WithDialOptions(grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: time.Hour, Timeout: time.Hour})))
	require.NoError(t, err)
	defer conn.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	health := grpc_health_v1.NewHealthClient(conn)
	_, err = health.Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	require.NoError(t, err)

	cutOff(t, listener.(syscall.Conn))
	cutOff(t, (<-accepted).(syscall.Conn))
	start := time.Now()
	_, err = health.Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	assert.Equal(t, "SERVICE_UNAVAILABLE", refusal.Reason(FromStatus(err)))
	t.Logf("refused after %v", time.Since(start))
}
