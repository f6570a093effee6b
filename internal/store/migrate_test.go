package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
)

func migrateTo(t *testing.T, location store.Location, steps ...string) error {
	db, err := store.Open(t.Context(), location, "test", migrations(steps...))
	if err != nil {
		return err
	}
	return db.Close()
}

func TestAProgramStartsOnANewerSchemaThatOnlyAdds(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		const (
			adds    = "-- parlor: only adds\nALTER TABLE numbers ADD COLUMN name TEXT; CREATE TABLE words (word TEXT)"
			changes = "DROP TABLE words"
			addsToo = "-- parlor: only adds\nCREATE TABLE letters (letter TEXT)"
		)
		running := open(t, location, "test")
		require.NoError(t, insert(t, running, 1))
		require.NoError(t, migrateTo(t, location, createNumbers, adds))
		require.NoError(t, insert(t, running, 2))
		require.NoError(t, insert(t, open(t, location, "test"), 3))
		assert.Equal(t, []int{1, 2, 3}, numbers(t, running))

		require.NoError(t, migrateTo(t, location, createNumbers, adds, changes, addsToo))
		assert.NoError(t, migrateTo(t, location, createNumbers, adds, changes))
		assert.ErrorContains(t, migrateTo(t, location, createNumbers, adds), "schema is version 3, but this release knows only up to 2")
	})
}

func TestAMigrationThatFailsChangesNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		db := open(t, location, "test")
		assert.ErrorContains(t, migrateTo(t, location, createNumbers, "INSERT INTO numbers VALUES (1); DROP TABLE absent"), "00002_step.sql")
		assert.Empty(t, numbers(t, db))
		require.NoError(t, migrateTo(t, location, createNumbers, "INSERT INTO numbers VALUES (2)"))
		assert.Equal(t, []int{2}, numbers(t, db))
	})
}
