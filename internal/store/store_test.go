package store_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

const createNumbers = "CREATE TABLE numbers (n BIGINT PRIMARY KEY)"

func migrations(steps ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i, step := range steps {
		for _, dialect := range []string{"sqlite", "postgres"} {
			files[fmt.Sprintf("%s/%05d_step.sql", dialect, i+1)] = &fstest.MapFile{Data: []byte("-- +goose Up\n" + step + ";")}
		}
	}
	return files
}

func open(t *testing.T, location store.Location, name string) store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), location, name, migrations(createNumbers))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

func insert(t *testing.T, q store.Querier, n int) error {
	_, err := q.Exec(t.Context(), "INSERT INTO numbers (n) VALUES ($1)", n)
	return err
}

func numbers(t *testing.T, db store.DB) []int {
	t.Helper()
	all, err := store.All(t.Context(), db, store.Column[int], "SELECT n FROM numbers ORDER BY n")
	require.NoError(t, err)
	return all
}

func TestAFailedWriteTakesNoOtherWithIt(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		db := open(t, location, "test")
		errOdd := errors.New("odd")
		var writers sync.WaitGroup
		var want []int
		for n := range 200 {
			failure := errOdd
			if n%2 == 0 {
				want, failure = append(want, n), nil
			}
			writers.Go(func() {
				err := db.Write(t.Context(), func(tx store.Querier) error {
					assert.NoError(t, insert(t, tx, n))
					return failure
				})
				assert.ErrorIs(t, err, failure)
			})
		}
		writers.Wait()
		assert.Equal(t, want, numbers(t, db))
	})
}

func TestAGuardThatChangesNothingUndoesTheRest(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		db := open(t, location, "test")
		add := func(n int, guard bool) store.Statement {
			return store.Statement{Query: "INSERT INTO numbers (n) VALUES ($1) ON CONFLICT DO NOTHING", Args: []any{n}, Guard: guard}
		}
		require.NoError(t, db.Apply(t.Context(), []store.Statement{add(1, true), add(1, false), add(2, false)}))
		require.ErrorIs(t, db.Apply(t.Context(), []store.Statement{add(3, true), add(1, true), add(4, false)}), store.ErrRaced)
		assert.Equal(t, []int{1, 2}, numbers(t, db))
	})
}

func TestOfRacingGuardsOneWinsAndNoOtherWriteSuffers(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		db := open(t, location, "test")
		const add = "INSERT INTO numbers (n) VALUES ($1) ON CONFLICT DO NOTHING"
		won := make([]bool, 200)
		var writers sync.WaitGroup
		for n := range won {
			// Each writer adds a number of its own, and every tenth also races for the same one.
			statements := []store.Statement{{Query: add, Args: []any{n}}}
			if n%10 == 0 {
				statements = append(statements, store.Statement{Query: add, Args: []any{-1}, Guard: true})
			}
			writers.Go(func() {
				err := db.Apply(t.Context(), statements)
				if won[n] = err == nil; !won[n] {
					assert.ErrorIs(t, err, store.ErrRaced)
				}
			})
		}
		writers.Wait()
		want := []int{-1}
		for n := range won {
			if won[n] {
				want = append(want, n)
			}
		}
		assert.Len(t, want, 1+180+1)
		assert.Equal(t, want, numbers(t, db))
	})
}

func TestAMissingRowIsErrNoRows(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		_, err := store.Column[int](open(t, location, "test").QueryRow(t.Context(), "SELECT n FROM numbers"))
		assert.ErrorIs(t, err, sql.ErrNoRows)
	})
}

func TestServicesShareNoTables(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		require.NoError(t, insert(t, open(t, location, "one"), 1))
		assert.Empty(t, numbers(t, open(t, location, "other")))
	})
}

func TestMigrationsKeepDataAndAnOlderReleaseIsRefused(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		require.NoError(t, insert(t, open(t, location, "test"), 21))

		newer, err := store.Open(t.Context(), location, "test", migrations(createNumbers, "UPDATE numbers SET n = n * 2"))
		require.NoError(t, err)
		assert.Equal(t, []int{42}, numbers(t, newer))
		require.NoError(t, newer.Close())

		_, err = store.Open(t.Context(), location, "test", migrations(createNumbers))
		assert.ErrorContains(t, err, "schema is version 2, but this release knows only up to 1")
	})
}

func TestReplicasThatStartTogetherMigrateOnce(t *testing.T) {
	location := storetest.Postgres(t)
	var replicas sync.WaitGroup
	for range 6 {
		replicas.Go(func() {
			db, err := store.Open(t.Context(), location, "test", migrations(createNumbers, "INSERT INTO numbers VALUES (1)"))
			if assert.NoError(t, err) {
				assert.NoError(t, db.Close())
			}
		})
	}
	replicas.Wait()
}

func TestSQLiteSyncsEveryCommitInAnyFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "50% of #games")
	db := open(t, store.Location{Dir: dir}, "test")
	require.NoError(t, db.Write(t.Context(), func(tx store.Querier) error {
		const full = 2
		level, err := store.Column[int](tx.QueryRow(t.Context(), "PRAGMA synchronous"))
		assert.Equal(t, full, level)
		return err
	}))
	assert.FileExists(t, filepath.Join(dir, "test.db"))
}

func TestAPanicFailsOnlyItsOwnWrite(t *testing.T) {
	db := open(t, store.Location{Dir: t.TempDir()}, "test")
	assert.ErrorContains(t, db.Write(t.Context(), func(store.Querier) error { panic("a bug") }), "a bug")
	assert.NoError(t, insert(t, db, 1))
}

func TestBackupCopiesAnOpenDatabase(t *testing.T) {
	live, saved := t.TempDir(), t.TempDir()
	require.NoError(t, insert(t, open(t, store.Location{Dir: live}, "test"), 7))
	require.NoError(t, store.Backup(t.Context(), store.SQLitePath(live, "test"), store.SQLitePath(saved, "test")))
	assert.Equal(t, []int{7}, numbers(t, open(t, store.Location{Dir: saved}, "test")))
	assert.ErrorIs(t, store.Backup(t.Context(), store.SQLitePath(live, "absent"), store.SQLitePath(saved, "absent")), os.ErrNotExist)
}

func TestAMalformedURLIsNotEchoed(t *testing.T) {
	_, err := store.Open(t.Context(), store.Location{URL: "postgres://me:hunter2@127.0.0.1:port/x"}, "test", migrations())
	require.ErrorContains(t, err, "malformed")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestPostgresIsUnavailableWhileDownAndThenResumes(t *testing.T) {
	server := storetest.OwnServer(t)
	location := store.Location{URL: server.URL("postgres")}
	speaker, listener := open(t, location, "test"), open(t, location, "test")

	events := make(chan string, 16)
	ctx, cancel := context.WithCancel(t.Context())
	var listening sync.WaitGroup
	listening.Go(func() {
		listener.Listen(ctx, func(notice string) { events <- notice }, func() { events <- "missed" })
	})
	defer listening.Wait()
	defer cancel()

	require.Equal(t, "missed", <-events)
	listener.Publish("its own")
	speaker.Publish("first")
	speaker.Publish("second")
	assert.Equal(t, []string{"first", "second"}, []string{<-events, <-events})
	require.NoError(t, insert(t, speaker, 1))

	require.NoError(t, server.Crash())
	assert.Equal(t, "DATABASE_UNAVAILABLE", refusal.Reason(insert(t, speaker, 2)))
	assert.Equal(t, "DATABASE_UNAVAILABLE", refusal.Reason(speaker.Ping(t.Context())))

	require.NoError(t, server.Start())
	assert.Equal(t, "missed", <-events)
	require.Eventually(t, func() bool { return insert(t, speaker, 3) == nil }, time.Minute, 50*time.Millisecond)
	assert.Equal(t, []int{1, 3}, numbers(t, speaker))
}
