package e2e

import (
	"testing"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system/systemtest"
)

// startChildAt runs a server that a test can kill, and start again at the address that it returns.
func startChildAt(t *testing.T, role string, location store.Location, address string) (string, func()) {
	return systemtest.StartChild(t, role, "--data="+location.Dir, "--database-url="+location.URL, "--grpc="+address)
}

const anyPort = "127.0.0.1:0"

func startChild(t *testing.T, location store.Location) (conn *grpc.ClientConn, kill func()) {
	address, kill := startChildAt(t, "everything", location, anyPort)
	conn = must(client.Dial(address))(t)
	t.Cleanup(func() { _ = conn.Close() })
	return conn, kill
}
