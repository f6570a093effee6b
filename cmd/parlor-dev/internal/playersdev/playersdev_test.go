package playersdev

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/scratch"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestTheBenchmarkChecksTheRanksThatItTimes(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		bench := func() (string, error) {
			var out bytes.Buffer
			cmd := Command()
			cmd.SetArgs([]string{"--results=120", "--calls=10", "--data=" + location.Dir, "--database-url=" + location.URL})
			cmd.SetOut(&out)
			cmd.SetErr(&out)
			err := cmd.ExecuteContext(t.Context())
			return out.String(), err
		}
		out, err := bench()
		require.NoError(t, err)
		assert.Equal(t, 11, strings.Count(out, "p99"))

		db, err := scratch.OpenDatabase(location, "players")
		require.NoError(t, err)
		defer db.Close()
		_, err = db.Exec("UPDATE board_counts SET entries = entries + 1 WHERE shift = 16")
		require.NoError(t, err)
		_, err = bench()
		assert.ErrorContains(t, err, "has the rank")
	})
}
