package e2e

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
)

const childVariable = "PARLOR_E2E_CHILD"

// childServer is this test binary as a server that a test can kill. It restarts at the same address.
type childServer struct {
	Location    store.Location
	OnlyPlayers bool
	Address     string
}

// serveAsChild lives until its input ends.
func serveAsChild(text string) error {
	var child childServer
	if err := json.Unmarshal([]byte(text), &child); err != nil {
		return err
	}
	plan, settings := system.Everything(), system.Embedded(child.Location.Dir)
	settings.DatabaseURL, settings.GRPC = child.Location.URL, cmp.Or(child.Address, settings.GRPC)
	if child.OnlyPlayers {
		plan = system.Plan{Services: []system.Service{system.Players()}}
	}
	process, err := system.Start(context.Background(), plan, settings, io.Discard)
	if err != nil {
		return err
	}
	fmt.Println(process.GRPCAddress())
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

func (c *childServer) start(t *testing.T) (kill func()) {
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), childVariable+"="+string(must(json.Marshal(c))(t)))
	child.Stderr = os.Stderr
	must(child.StdinPipe())(t)
	output := must(child.StdoutPipe())(t)
	require.NoError(t, child.Start())
	kill = sync.OnceFunc(func() {
		_ = child.Process.Kill()
		_ = child.Wait()
	})
	t.Cleanup(kill)
	c.Address = strings.TrimSpace(must(bufio.NewReader(output).ReadString('\n'))(t))
	return kill
}

func startChild(t *testing.T, location store.Location) (conn *grpc.ClientConn, kill func()) {
	child := &childServer{Location: location}
	kill = child.start(t)
	conn = must(client.Dial(child.Address))(t)
	t.Cleanup(func() { _ = conn.Close() })
	return conn, kill
}
