package systemtest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system"
)

// roleVariable makes a test binary one of Parlor's processes, which spares a test the building of them.
const roleVariable = "PARLOR_TEST_ROLE"

// A Child is a server in a process of its own.
type Child struct {
	// Address is where it takes gRPC calls.
	Address string
	PID     int
	// Kill ends it with SIGKILL.
	Kill func()
}

// StartChild is Spawn for a test that only calls and kills.
func StartChild(t testing.TB, role string, flags ...string) (address string, kill func()) {
	child := Spawn(t, role, flags...)
	return child.Address, child.Kill
}

// Spawn runs a server until the test ends. role is a service's name, "gateway" or "everything". Flags
// that the role does not have are skipped. The package's TestMain must begin with ServeIfChild.
func Spawn(t testing.TB, role string, flags ...string) Child {
	child := exec.Command(os.Args[0], flags...)
	child.Env = append(os.Environ(), roleVariable+"="+role)
	child.Stderr = os.Stderr
	_, err := child.StdinPipe()
	require.NoError(t, err)
	output, err := child.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, child.Start())
	kill := sync.OnceFunc(func() {
		_ = child.Process.Kill() // it may be dead already
		_ = child.Wait()
	})
	t.Cleanup(kill)
	address, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err, "%s did not start", role)
	return Child{strings.TrimSpace(address), child.Process.Pid, kill}
}

// ServeIfChild never returns in a process that Spawn began.
func ServeIfChild() {
	if role := os.Getenv(roleVariable); role != "" {
		log.Fatal(serveAs(role))
	}
}

// serveAs lives until its input ends, so that it cannot outlast the test.
func serveAs(role string) error {
	plan := system.Everything()
	if role != "everything" {
		plan.Gateway = role == "gateway"
		plan.Services = slices.DeleteFunc(plan.Services, func(service system.Service) bool { return service.Name != role })
	}
	settings := system.Embedded("")
	slog.SetLogLoggerLevel(slog.LevelError)
	settings.LogLevel = slog.LevelError
	flags := pflag.NewFlagSet(role, pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	settings.AddFlags(plan, flags)
	if err := flags.Parse(os.Args[1:]); err != nil {
		return err
	}
	process, err := system.Start(context.Background(), plan, settings, os.Stderr)
	if err != nil {
		return err
	}
	fmt.Println(process.GRPCAddress())
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}
