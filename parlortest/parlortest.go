// Package parlortest runs a real Parlor server inside a Go test: every service and the gateway, on free
// ports of 127.0.0.1, with SQLite in a temporary folder. Rate limits are off unless a flag sets them.
package parlortest

import (
	"testing"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
)

// Server is a running Parlor. Its methods fail the test if they cannot do their work.
type Server struct{ system *systemtest.System }

// An Option changes how a server starts.
type Option struct {
	apply func(testing.TB, *system.Settings)
}

// WithFlags sets any flags of `parlor serve`, as in WithFlags("--rate-limit", "50").
func WithFlags(args ...string) Option {
	return Option{func(tb testing.TB, settings *system.Settings) {
		flags := pflag.NewFlagSet("parlor serve", pflag.ContinueOnError)
		settings.AddFlags(system.Everything(), flags)
		if err := flags.Parse(args); err != nil || flags.NArg() > 0 {
			tb.Fatalf("parlortest: %q are not flags of parlor serve: %v", args, err)
		}
	}}
}

// WithClock gives the server its time, by which days turn, deadlines pass and tokens expire. The server
// calls now from many goroutines.
func WithClock(now func() time.Time) Option {
	return Option{func(_ testing.TB, settings *system.Settings) { settings.Calendar.Clock = now }}
}

// Start returns a server that is ready for calls. It stops when the test ends, and logs to the test.
func Start(tb testing.TB, options ...Option) *Server {
	tb.Helper()
	return &Server{systemtest.Start(tb, func(settings *system.Settings) {
		for _, option := range options {
			option.apply(tb, settings)
		}
	})}
}

// URL returns the base URL of the REST API and the pages.
func (s *Server) URL() string { return s.system.URL() }

// GRPCAddress returns the host:port of all the gRPC services.
func (s *Server) GRPCAddress() string { return s.system.GRPCAddress() }

// Dial returns a new connection to the services, which is closed when the test ends.
func (s *Server) Dial(options ...client.Option) *grpc.ClientConn { return s.system.Dial(options...) }

// BackendToken returns what `parlor token NAME` would print.
func (s *Server) BackendToken(name string) string { return s.system.BackendToken(name) }

// Restart stops the server, and starts it again on the same ports and data.
func (s *Server) Restart() { s.system.Restart() }
