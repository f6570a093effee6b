package rpc

import (
	"context"
	"net"
	"time"
)

// A call to a service that is cut off the network fails after these two waits, in under 3 s together.
// Each outlasts one lost packet. They are for the network between Parlor's own processes; client.Dial
// is more patient.
const (
	// ackTimeout is how long sent bytes may go unacknowledged once they have been sent again. The
	// peer's kernel acknowledges them, so a service that is merely busy is not dropped.
	ackTimeout = 800 * time.Millisecond
	// connectTimeout is then spent on trying to connect again.
	connectTimeout = 1100 * time.Millisecond
)

func dialTCP(ctx context.Context, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: connectTimeout, Control: setAckTimeout}
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	// Given a plain *net.TCPConn, gRPC would replace ackTimeout with the longer timeout of its own pings.
	return struct{ *net.TCPConn }{conn.(*net.TCPConn)}, nil
}
