// Package systemtest runs the real system inside a test, on free ports and a real database.
package systemtest

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
)

// A System is a running process.
type System struct {
	*system.Process
	Settings system.Settings
	// Conn reaches all of the process's services. It has no token: see client.AsBearer.
	Conn *grpc.ClientConn

	tb   testing.TB
	plan system.Plan
}

// An Option changes the settings, which start as system.Embedded in an empty folder.
type Option = func(*system.Settings)

// On puts the data in a store, such as one from storetest.Each.
func On(location store.Location) Option {
	return func(s *system.Settings) {
		s.Data, s.DatabaseURL, s.DatabaseDirectURL = location.Dir, location.URL, location.DirectURL
	}
}

// Start runs everything, as `parlor serve` does, until the test ends.
func Start(tb testing.TB, options ...Option) *System {
	tb.Helper()
	return StartPlan(tb, system.Everything(), options...)
}

// StartPlan runs one process of a system whose parts are apart. Give each the same data folder.
func StartPlan(tb testing.TB, plan system.Plan, options ...Option) *System {
	tb.Helper()
	s := &System{Settings: system.Embedded(tb.TempDir()), tb: tb, plan: plan}
	s.Settings.LogLevel = slog.LevelWarn
	for _, option := range options {
		option(&s.Settings)
	}
	s.start()
	tb.Cleanup(func() { require.NoError(tb, s.Stop()) })
	if s.GRPCAddress() != "" {
		s.Conn = s.Dial()
	}
	return s
}

func (s *System) start() {
	s.tb.Helper()
	process, err := system.Start(s.tb.Context(), s.plan, s.Settings, s.tb.Output())
	require.NoError(s.tb, err)
	s.Process = process
}

// Restart stops the process if it is running, and starts it on the same ports and data. It returns
// once Conn has connected again.
func (s *System) Restart() {
	s.tb.Helper()
	require.NoError(s.tb, s.Stop())
	s.Settings.GRPC, s.Settings.HTTP = s.GRPCAddress(), s.HTTPAddress()
	s.start()
	if s.Conn != nil {
		health := grpc_health_v1.NewHealthClient(s.Conn)
		_, err := health.Check(s.tb.Context(), &grpc_health_v1.HealthCheckRequest{}, grpc.WaitForReady(true))
		require.NoError(s.tb, err)
	}
}

// Dial returns a new connection to the services, closed when the test ends.
func (s *System) Dial(options ...client.Option) *grpc.ClientConn {
	s.tb.Helper()
	conn, err := client.Dial(s.GRPCAddress(), options...)
	require.NoError(s.tb, err)
	s.tb.Cleanup(func() { _ = conn.Close() })
	return conn
}

// BackendToken returns what `parlor token NAME` prints.
func (s *System) BackendToken(name string) string {
	s.tb.Helper()
	token, err := s.Settings.KeyFolder().BackendToken(name, s.Settings.Calendar.Now())
	require.NoError(s.tb, err)
	return token
}
