package fault_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
)

// childRole makes this test binary one of Parlor's processes, which spares the test seven builds.
const childRole = "PARLOR_FAULT_CHILD"

var services = []system.Service{
	system.Players(), system.Mastermind(), system.Memory(), system.Sudoku(), system.Connect4(), system.Connect4AI(),
}

func TestMain(m *testing.M) {
	if role := os.Getenv(childRole); role != "" {
		log.Fatal(serveAs(role))
	}
	m.Run()
}

// serveAs lives until its input ends, so that it cannot outlast the test.
func serveAs(role string) error {
	plan := system.Plan{Gateway: role == "gateway"}
	for _, service := range services {
		if service.Name == role {
			plan.Services = append(plan.Services, service)
		}
	}
	settings := system.Defaults(plan)
	slog.SetLogLoggerLevel(slog.LevelError)
	settings.LogLevel = slog.LevelError
	flags := pflag.NewFlagSet(role, pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true // every process is given the same ones
	settings.AddFlags(plan, flags)
	if err := flags.Parse(os.Args[1:]); err != nil {
		return err
	}
	if _, err := system.Start(context.Background(), plan, settings, os.Stderr); err != nil {
		return err
	}
	fmt.Println("ready")
	_, err := io.Copy(io.Discard, os.Stdin)
	return err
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
	running       *exec.Cmd
}

func startCluster(t *testing.T, location store.Location, replicas int) *cluster {
	c := &cluster{t: t, conns: map[string]*grpc.ClientConn{}}
	c.flags = []string{"--data=" + location.Dir, "--database-url=" + location.URL, "--rate-limit=0", "--table-mb=4"}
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
		t.Cleanup(p.kill)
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
	child := exec.Command(os.Args[0], append([]string{"--grpc=" + p.address, "--http=" + p.address}, c.flags...)...)
	child.Env = append(os.Environ(), childRole+"="+p.role)
	child.Stderr = os.Stderr
	_, err := child.StdinPipe()
	require.NoError(c.t, err)
	output, err := child.StdoutPipe()
	require.NoError(c.t, err)
	require.NoError(c.t, child.Start())
	p.running = child
	_, err = bufio.NewReader(output).ReadString('\n')
	require.NoError(c.t, err, "%s did not start", p.role)
}

func (p *process) kill() {
	_ = p.running.Process.Kill() // it may be dead already
	_ = p.running.Wait()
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
