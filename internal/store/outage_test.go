package store_test

import (
	"crypto/rand"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
)

func assertUnavailable(t *testing.T, err error) {
	t.Helper()
	assert.Equal(t, "DATABASE_UNAVAILABLE", refusal.Reason(err), "the error: %v", err)
}

func awaitInsert(t *testing.T, db store.DB, n int) {
	t.Helper()
	require.Eventually(t, func() bool { return db.Ping(t.Context()) == nil && insert(t, db, n) == nil }, time.Minute, 20*time.Millisecond)
}

func runAsOperator(t *testing.T, url string, statements ...string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	for _, statement := range statements {
		_, err := conn.Exec(t.Context(), statement)
		require.NoError(t, err)
	}
}

func TestAFullDiskIsUnavailableAndUnreadyUntilItHasRoom(t *testing.T) {
	t.Parallel()
	for name, place := range map[string]func(t *testing.T, dir string) store.Location{
		"sqlite": func(_ *testing.T, dir string) store.Location { return store.Location{Dir: dir} },
		"postgres": func(t *testing.T, dir string) store.Location {
			return store.Location{URL: storetest.OwnServerIn(t, dir).URL("postgres")}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			disk := storetest.NewDisk(t)
			if disk == nil {
				t.SkipNow()
			}
			db := open(t, place(t, disk.Dir), "test")
			require.NoError(t, insert(t, db, 1))
			large := make([]byte, 100<<10)
			rand.Read(large)

			disk.Fill()
			assertUnavailable(t, db.Apply(t.Context(), []store.Statement{
				{Query: "INSERT INTO numbers (n) VALUES ($1)", Args: []any{2}},
				{Query: "INSERT INTO trial_writes (filler) VALUES ($1)", Args: []any{large}},
			}))
			assertUnavailable(t, db.Ping(t.Context()))
			assertUnavailable(t, db.Ping(t.Context()))
			assert.Equal(t, []int{1}, numbers(t, db), "reads go on")

			disk.Free()
			awaitInsert(t, db, 3)
			assert.Equal(t, []int{1, 3}, numbers(t, db))
		})
	}
}

func TestAPrimaryThatStopsTakingWritesIsLeftForTheNewOne(t *testing.T) {
	t.Parallel()
	pair := storetest.NewPair(t, storetest.OwnServer(t, "fsync=off"))
	db := open(t, store.Location{URL: pair.URL}, "test")
	require.NoError(t, insert(t, db, 1))
	pair.AwaitStandby()

	// Its connections stay open, and still answer a ping.
	runAsOperator(t, pair.Primary.URL("postgres"), "ALTER SYSTEM SET default_transaction_read_only = on", "SELECT pg_reload_conf()")
	var refused error
	require.Eventually(t, func() bool {
		_, refused = db.Exec(t.Context(), "UPDATE numbers SET n = n")
		return refused != nil
	}, time.Minute, time.Millisecond)
	assertUnavailable(t, refused)
	assertUnavailable(t, db.Ping(t.Context()))

	pair.Promote()
	awaitInsert(t, db, 2)
	assert.Equal(t, []int{1, 2}, numbers(t, open(t, store.Location{URL: pair.Primary.URL("postgres")}, "test")))
}

func TestNobodyWaitsOutAFrozenPrimary(t *testing.T) {
	t.Parallel()
	pair := storetest.NewPair(t, storetest.OwnServer(t, "fsync=off"))
	// If anything waited for a connection to the frozen host, the test would never end.
	location := store.Location{URL: pair.URL + "&connect_timeout=3600"}
	db := open(t, location, "test")
	closing, err := store.Open(t.Context(), location, "test", migrations(createNumbers))
	require.NoError(t, err)
	require.NoError(t, insert(t, db, 1))
	pair.AwaitStandby()

	pair.Primary.Freeze(t)
	err = insert(t, db, 2)
	assertUnavailable(t, err)
	assert.ErrorContains(t, insert(t, db, 2), "no PostgreSQL server that takes writes has answered")
	assert.NotContains(t, err.Error(), "deadline", "the breaker ends the wait, and not the statement's own limit")
	require.NoError(t, closing.Close())

	pair.Promote()
	awaitInsert(t, db, 3)
	assert.Equal(t, []int{1, 3}, numbers(t, db))
}

func TestASlowStatementIsNoOutage(t *testing.T) {
	t.Parallel()
	_, err := open(t, storetest.Postgres(t), "test").Exec(t.Context(), "SELECT pg_sleep(5)")
	assert.NoError(t, err)
}

func TestAStatementsOwnFaultIsNeitherARaceNorAnOutage(t *testing.T) {
	db := open(t, storetest.Postgres(t), "test")
	err := db.Apply(t.Context(), []store.Statement{{Query: "INSERT INTO numbers (n) VALUES (1 / $1)", Args: []any{0}, Guard: true}})
	assert.ErrorContains(t, err, "division by zero")
	assert.NotErrorIs(t, err, store.ErrRaced)
	assert.Empty(t, refusal.Reason(err))
}
