// Package storetest gives tests real databases: a SQLite folder, and a PostgreSQL server that it
// starts itself. A package that uses Each or Postgres must run its tests through Main.
package storetest

import (
	"crypto/rand"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/store"
)

var shared struct {
	inMain bool
	start  sync.Once
	server *Server
	err    error

	startPooler sync.Once
	pooler      *pooler
	poolerErr   error
}

// Main runs a package's tests, and then stops the server that they shared. Call it from TestMain.
func Main(m *testing.M) {
	shared.inMain = true
	m.Run()
	if shared.pooler != nil {
		shared.pooler.close()
	}
	if shared.server != nil {
		shared.server.Close()
	}
}

// Each runs test as parallel subtests, on an empty SQLite folder and an empty PostgreSQL database.
func Each(t *testing.T, test func(t *testing.T, location store.Location)) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, store.Location{Dir: t.TempDir()})
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, Postgres(t))
	})
}

// Postgres returns an empty database on the package's shared server, and an empty folder. If
// PARLOR_TEST_POOLER is set, it is Pooled.
func Postgres(tb testing.TB) store.Location {
	tb.Helper()
	if os.Getenv("PARLOR_TEST_POOLER") != "" {
		return Pooled(tb)
	}
	return Direct(tb)
}

// Direct is Postgres with no pooler in any case.
func Direct(tb testing.TB) store.Location {
	tb.Helper()
	name := newDatabase(tb)
	return store.Location{Dir: tb.TempDir(), URL: shared.server.URL(name)}
}

// Pooled is Postgres behind a PgBouncer in transaction mode, with a direct URL beside it.
func Pooled(tb testing.TB) store.Location {
	tb.Helper()
	name := newDatabase(tb)
	shared.startPooler.Do(func() { shared.pooler, shared.poolerErr = startPooler(shared.server, "postgres") })
	check(tb, shared.poolerErr)
	return store.Location{Dir: tb.TempDir(), URL: loopbackURL(shared.pooler.port, name), DirectURL: shared.server.URL(name)}
}

func newDatabase(tb testing.TB) (name string) {
	tb.Helper()
	require.True(tb, shared.inMain, "TestMain must call storetest.Main")
	shared.start.Do(func() { shared.server, shared.err = NewServer("", "fsync=off") })
	check(tb, shared.err)

	conn, err := pgx.Connect(tb.Context(), shared.server.URL("postgres"))
	require.NoError(tb, err)
	defer conn.Close(tb.Context())
	name = "test_" + strings.ToLower(rand.Text())
	_, err = conn.Exec(tb.Context(), "CREATE DATABASE "+name)
	require.NoError(tb, err)
	return name
}

// OwnServer returns a server for one test alone, which may stop and start it.
func OwnServer(tb testing.TB, settings ...string) *Server {
	tb.Helper()
	return OwnServerIn(tb, "", settings...)
}

// OwnServerIn is OwnServer with its files inside a folder, such as a Disk's.
func OwnServerIn(tb testing.TB, parent string, settings ...string) *Server {
	tb.Helper()
	server, err := NewServer(parent, settings...)
	check(tb, err)
	tb.Cleanup(server.Close)
	return server
}

// check skips the test where a server is missing, unless PARLOR_REQUIRE_ALL forbids that.
func check(tb testing.TB, err error) {
	tb.Helper()
	if errors.Is(err, ErrNotInstalled) && !requireAll() {
		tb.Skip(err)
	}
	require.NoError(tb, err)
}

func requireAll() bool { return os.Getenv("PARLOR_REQUIRE_ALL") != "" }
