package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

const childStore = "PARLOR_E2E_CHILD_STORE"

// serveAsChild makes this test binary a server that a test can kill. It lives until its input ends.
func serveAsChild(location string) error {
	var where store.Location
	if err := json.Unmarshal([]byte(location), &where); err != nil {
		return err
	}
	settings := system.Embedded(where.Dir)
	settings.DatabaseURL = where.URL
	process, err := system.Start(context.Background(), system.Everything(), settings, io.Discard)
	if err != nil {
		return err
	}
	fmt.Println(process.GRPCAddress())
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

func startChild(t *testing.T, location store.Location) (conn *grpc.ClientConn, kill func()) {
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), childStore+"="+string(must(json.Marshal(location))(t)))
	child.Stderr = os.Stderr
	must(child.StdinPipe())(t)
	output := must(child.StdoutPipe())(t)
	require.NoError(t, child.Start())
	kill = sync.OnceFunc(func() {
		_ = child.Process.Kill()
		_ = child.Wait()
	})
	t.Cleanup(kill)
	conn = must(client.Dial(strings.TrimSpace(must(bufio.NewReader(output).ReadString('\n'))(t))))(t)
	t.Cleanup(func() { _ = conn.Close() })
	return conn, kill
}

func TestGuaranteeDurable(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location store.Location) {
		conn, kill := startChild(t, location)
		m, ann := tableOn(t, conn), guest(t, conn, "Ann")
		acknowledged := make([]*memoryv1.Game, 8)
		for i := range acknowledged {
			acknowledged[i] = m.create(ann, smallDeal(nil))
		}
		// Everyone plays flat out, and the first to reach a move count kills the server under the rest.
		race(len(acknowledged), func(i int) error {
			for n := 0; ; n++ {
				reply, err := m.Flip(ann, &memoryv1.FlipRequest{Id: acknowledged[i].GetId(), Index: &smallMiss[n%2]})
				if err != nil {
					assert.Equal(t, codes.Unavailable, status.Code(err), err)
					return err
				}
				if acknowledged[i] = reply.GetGame(); n == 30 {
					kill()
				}
			}
		})

		conn, _ = startChild(t, location)
		for _, before := range acknowledged {
			after := tableOn(t, conn).get(ann, before.GetId())
			assert.Contains(t, []int32{before.GetVersion(), before.GetVersion() + 1}, after.GetVersion())
			assert.Equal(t, (after.GetVersion()-1)/2, after.GetMoveCount())
		}
	})
}
