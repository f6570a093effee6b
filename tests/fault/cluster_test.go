package fault_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
)

var services = system.Everything().Services

func TestMain(m *testing.M) {
	systemtest.ServeIfChild()
	m.Run()
}

// cluster is the whole system as separate processes on loopback.
type cluster struct {
	t         *testing.T
	processes []*process
	flags     []string
	// conns reach each service's replicas, by the middle of its package name.
	conns map[string]*grpc.ClientConn
}

type process struct {
	role, address string
	child         systemtest.Child
}

func startCluster(t *testing.T, location store.Location, replicas int) *cluster {
	c := &cluster{t: t, conns: map[string]*grpc.ClientConn{}}
	c.flags = []string{"--data=" + location.Dir, "--database-url=" + location.URL, "--rate-limit=0", "--table-mb=4", "--searches=1"}
	for _, service := range services {
		var addresses []string
		for range replicas {
			addresses = append(addresses, c.add(service.Name))
		}
		target := strings.Join(addresses, ",")
		c.flags = append(c.flags, "--"+service.Name+"-address="+target)
		conn, err := client.Dial(target)
		require.NoError(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		c.conns[strings.ReplaceAll(service.Name, "-", "")] = conn
	}
	c.add("gateway")
	for _, p := range c.processes {
		c.start(p)
	}
	return c
}

func (c *cluster) add(role string) (address string) {
	p := &process{role: role, address: reserveAddress(c.t)}
	c.processes = append(c.processes, p)
	return p.address
}

func (c *cluster) gatewayURL() string { return "http://" + c.processes[len(c.processes)-1].address }

func (c *cluster) start(p *process) {
	p.child = systemtest.Spawn(c.t, p.role, append([]string{"--grpc=" + p.address, "--http=" + p.address}, c.flags...)...)
}

func (c *cluster) connFor(method string) *grpc.ClientConn {
	return c.conns[strings.Split(method, ".")[1]]
}

func (c *cluster) Invoke(ctx context.Context, method string, request, reply any, opts ...grpc.CallOption) error {
	return c.connFor(method).Invoke(ctx, method, request, reply, opts...)
}

func (c *cluster) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, opts ...grpc.CallOption) (grpc.ClientStream, error) {
	return c.connFor(method).NewStream(ctx, desc, method, opts...)
}

var portsTried atomic.Int32

// reserveAddress finds a free port below those that systems hand out unasked, so that nothing else
// takes it while its process is dead.
func reserveAddress(t *testing.T) string {
	for range 1000 {
		address := fmt.Sprint("127.0.0.1:", 20000+os.Getpid()%100*100+int(portsTried.Add(1)))
		if listener, err := net.Listen("tcp", address); err == nil {
			require.NoError(t, listener.Close())
			return address
		}
	}
	require.FailNow(t, "there is no free port")
	return ""
}
