package store_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
)

// behindProxy returns the URL of a proxy that keeps only the user and the database of what a client asks at start-up.
func behindProxy(t *testing.T, address string) string {
	target, err := url.Parse(address)
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	relay := func(client net.Conn) {
		defer client.Close()
		first, _ := pgproto3.NewBackend(client, client).ReceiveStartupMessage()
		startup, ok := first.(*pgproto3.StartupMessage)
		server, err := net.Dial("tcp", target.Host)
		if err != nil {
			return
		}
		defer server.Close()
		if ok {
			startup.Parameters = map[string]string{"user": startup.Parameters["user"], "database": startup.Parameters["database"]}
			greeting, _ := startup.Encode(nil)
			go io.Copy(server, io.MultiReader(bytes.NewReader(greeting), client)) //nolint:errcheck // the server then hangs up
			_, _ = io.Copy(client, server)
		}
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client)
		}
	}()
	return strings.Replace(address, target.Host, listener.Addr().String(), 1)
}

// colour has a name, as the protos' enums do, and must be stored by its number.
type colour int32

func (colour) String() string { return "red" }

func TestServicesKeepToTheirSchemasWhateverStandsBetween(t *testing.T) {
	t.Parallel()
	for name, place := range map[string]func(*testing.T) store.Location{
		"a pooler": func(t *testing.T) store.Location { return storetest.Pooled(t) },
		"a pooler, with no direct URL": func(t *testing.T) store.Location {
			return store.Location{URL: storetest.Pooled(t).URL}
		},
		"a proxy that drops settings": func(t *testing.T) store.Location {
			return store.Location{URL: behindProxy(t, storetest.Direct(t).URL)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			location := place(t)
			prefixed := location
			prefixed.SchemaPrefix = "Other-"
			databases := []store.DB{open(t, location, "one"), open(t, location, "two"), open(t, prefixed, "one")}
			const add = "INSERT INTO numbers (n) VALUES ($1) ON CONFLICT DO NOTHING"
			want := make([][]int, len(databases))
			var writers sync.WaitGroup
			for n := range 90 {
				db := databases[n%3]
				want[n%3] = append(want[n%3], n)
				guarded := []store.Statement{{Query: add, Args: []any{colour(n)}, Guard: true}}
				writers.Go(func() {
					switch n / 30 {
					case 0:
						assert.NoError(t, insert(t, db, n))
					case 1:
						assert.NoError(t, db.Write(t.Context(), func(tx store.Querier) error { return insert(t, tx, n) }))
					default:
						assert.NoError(t, db.Apply(t.Context(), guarded))
					}
					assert.ErrorIs(t, db.Apply(t.Context(), guarded), store.ErrRaced)
				})
			}
			writers.Wait()
			for i, db := range databases {
				assert.Equal(t, want[i], numbers(t, db))
			}
			schemas, err := store.All(t.Context(), databases[0], store.Column[string], "SELECT schemaname FROM pg_tables WHERE tablename = 'numbers'")
			require.NoError(t, err)
			assert.ElementsMatch(t, []string{"one", "two", "Other-one"}, schemas)
		})
	}
}

// listen returns what a database hears, with "missed" for each call to read everything again.
func listen(t *testing.T, db store.DB) <-chan string {
	events := make(chan string, 1000)
	ctx, cancel := context.WithCancel(t.Context())
	var listening sync.WaitGroup
	listening.Go(func() { db.Listen(ctx, func(notice string) { events <- notice }, func() { events <- "missed" }) })
	t.Cleanup(func() {
		cancel()
		listening.Wait()
	})
	return events
}

func TestBehindAPoolerNoticesGoDirectlyOrElseWatchersKeepReading(t *testing.T) {
	t.Parallel()
	location := storetest.Pooled(t)
	speaker, direct := open(t, location, "test"), listen(t, open(t, location, "test"))
	require.Equal(t, "missed", <-direct)
	speaker.Publish("a move")
	assert.Equal(t, "a move", <-direct)

	pooled := listen(t, open(t, store.Location{URL: location.URL}, "test"))
	assert.Equal(t, []string{"missed", "missed"}, []string{<-pooled, <-pooled})
}

func TestASQLiteServerLearnsOfAnothersWritesButNotOfItsOwn(t *testing.T) {
	t.Parallel()
	location := store.Location{Dir: t.TempDir()}
	other, own := open(t, location, "test"), open(t, location, "test")
	events := listen(t, own)
	require.Equal(t, "missed", <-events)
	require.NoError(t, insert(t, own, 1))
	assert.Never(t, func() bool { return len(events) > 0 }, 600*time.Millisecond, 50*time.Millisecond)
	require.NoError(t, insert(t, other, 2))
	assert.Equal(t, "missed", <-events)
}

func TestASearchPathInTheURLIsIgnoredAloud(t *testing.T) {
	t.Parallel()
	address := storetest.Direct(t).URL
	for _, setting := range []string{"search_path=public", "options=-csearch_path%3Dpublic"} {
		var log bytes.Buffer
		db := open(t, store.Location{URL: address + "&" + setting, Log: slog.New(slog.NewTextHandler(&log, nil))}, "test")
		assert.Contains(t, log.String(), "the search_path in the database URL is ignored")
		schema, err := store.Column[string](db.QueryRow(t.Context(), "SELECT current_schema()"))
		require.NoError(t, err)
		assert.Equal(t, "test", schema)
	}
}

func TestADirectURLToAnotherDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	_, err := store.Open(t.Context(), store.Location{URL: storetest.Direct(t).URL, DirectURL: storetest.Direct(t).URL}, "test", migrations())
	assert.ErrorContains(t, err, "must lead to the same database")
}

func TestTheManualsLeastGrantsAreEnough(t *testing.T) {
	t.Parallel()
	address, role := storetest.Direct(t).URL, "role_"+strings.ToLower(rand.Text())
	parsed, err := url.Parse(address)
	require.NoError(t, err)
	database := parsed.Path[1:]
	runAsOperator(t, address, "REVOKE ALL ON DATABASE "+database+" FROM PUBLIC", "REVOKE ALL ON SCHEMA public FROM PUBLIC",
		"CREATE ROLE "+role+" LOGIN", "GRANT CONNECT ON DATABASE "+database+" TO "+role,
		"CREATE SCHEMA test", "GRANT USAGE, CREATE ON SCHEMA test TO "+role)
	parsed.User = url.User(role)
	location := store.Location{URL: parsed.String()}

	guarded := []store.Statement{{Query: "INSERT INTO numbers (n) VALUES ($1) ON CONFLICT DO NOTHING", Args: []any{1}, Guard: true}}
	require.NoError(t, open(t, location, "test").Apply(t.Context(), guarded))
	restarted := open(t, location, "test")
	assert.ErrorIs(t, restarted.Apply(t.Context(), guarded), store.ErrRaced)
	assert.Equal(t, "missed", <-listen(t, restarted))

	_, err = store.Open(t.Context(), location, "other", migrations())
	assert.ErrorContains(t, err, "schema other: ERROR: permission denied")
}
