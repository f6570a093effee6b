package system_test

import (
	"database/sql"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func playersAndMemory() system.Plan {
	return system.Plan{Services: []system.Service{system.Players(), system.Memory()}}
}

// startAndStop returns the error with which a process refuses to start.
func startAndStop(t *testing.T, plan system.Plan, settings system.Settings, afresh ...string) error {
	settings.StartAfresh = afresh
	process, err := system.Start(t.Context(), plan, settings, io.Discard)
	if err == nil {
		require.NoError(t, process.Stop())
	}
	return err
}

// usedFolder returns the settings of a server that has had a guest. asReleased takes away what the
// first release did not keep.
func usedFolder(t *testing.T, asReleased bool) system.Settings {
	settings := system.Embedded(t.TempDir())
	p := startPart(t, playersAndMemory(), settings)
	conn, err := client.Dial(p.GRPCAddress())
	require.NoError(t, err)
	defer conn.Close()
	_, err = playersv1.NewPlayersServiceClient(conn).CreateGuest(t.Context(), &playersv1.CreateGuestRequest{DisplayName: "Ann"})
	require.NoError(t, err)
	require.NoError(t, p.Stop())
	if asReleased {
		require.NoError(t, os.RemoveAll(filepath.Join(settings.Data, "inventory")))
		for _, name := range []string{"players.db", "memory.db"} {
			db, err := sql.Open("sqlite", filepath.Join(settings.Data, name))
			require.NoError(t, err)
			_, err = db.Exec("DROP TABLE known_keys")
			require.NoError(t, err)
			require.NoError(t, db.Close())
		}
	}
	return settings
}

func TestALostFileIsNamedAndNotReplacedUnasked(t *testing.T) {
	empty := func(path string) error { return os.Truncate(path, 0) }
	for name, loss := range map[string]struct {
		file, afresh string
		lose         func(path string) error
	}{
		"an emptied game": {"memory.db", "memory", empty},
		"missing players": {"players.db", "players", os.Remove},
		"missing keys":    {"keys", "keys", os.RemoveAll},
	} {
		for age, asReleased := range map[string]bool{"today": false, "the first release": true} {
			t.Run(name+" in a folder of "+age, func(t *testing.T) {
				t.Parallel()
				settings := usedFolder(t, asReleased)
				path := filepath.Join(settings.Data, loss.file)
				require.NoError(t, loss.lose(path))

				for _, unrelated := range [][]string{nil, {"sudoku"}} {
					err := startAndStop(t, playersAndMemory(), settings, unrelated...)
					assert.ErrorContains(t, err, path)
					assert.ErrorContains(t, err, "backup")
					assert.ErrorContains(t, err, "--start-afresh "+loss.afresh)
				}
				if info, err := os.Stat(path); err == nil {
					assert.Zero(t, info.Size())
				}
				require.NoError(t, startAndStop(t, playersAndMemory(), settings, loss.afresh))
				assert.NoError(t, startAndStop(t, playersAndMemory(), settings))
			})
		}
	}
}

func TestAGameThatIsNewToAFolderIsNoLoss(t *testing.T) {
	t.Parallel()
	settings := usedFolder(t, true)
	require.NoError(t, startAndStop(t, playersAndMemory(), settings))
	assert.NoError(t, startAndStop(t, system.Everything(), settings))
}

func TestASecondServerOnAFolderIsWarned(t *testing.T) {
	t.Parallel()
	const warning = "another server is using this SQLite file"
	settings := system.Embedded(t.TempDir())
	first := startPart(t, playersAndMemory(), settings)
	second := startPart(t, alone(system.Memory()), settings)
	assert.NotContains(t, first.logs.String(), warning)
	assert.Contains(t, second.logs.String(), warning)

	require.NoError(t, first.Stop())
	assert.NotContains(t, startPart(t, alone(system.Players()), settings).logs.String(), warning)
	assert.Contains(t, startPart(t, alone(system.Memory()), settings).logs.String(), warning)
}

func TestDatabaseFilesAreForTheirOwnerAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	t.Parallel()
	settings := usedFolder(t, true)
	require.NoError(t, os.Chmod(filepath.Join(settings.Data, "memory.db"), 0o644))
	startPart(t, playersAndMemory(), settings)
	files, _ := filepath.Glob(filepath.Join(settings.Data, "*.db*"))
	require.Len(t, files, 6)
	for _, file := range files {
		info, err := os.Stat(file)
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o600), info.Mode().Perm(), file)
	}
}

func TestAReplicaWithAStrangersKeysDoesNotStart(t *testing.T) {
	t.Parallel()
	ours, strangers := system.Embedded(t.TempDir()), system.Embedded(t.TempDir())
	ours.DatabaseURL = storetest.Postgres(t).URL
	strangers.DatabaseURL = ours.DatabaseURL
	startPart(t, playersAndMemory(), ours)

	assert.ErrorContains(t, startAndStop(t, playersAndMemory(), strangers), "the keys are missing from "+strangers.Data)
	assert.NoDirExists(t, string(strangers.KeyFolder()))
	require.NoError(t, strangers.KeyFolder().Ensure())
	for _, service := range playersAndMemory().Services {
		assert.ErrorContains(t, startAndStop(t, alone(service), strangers), "are not those with which the database has been served")
	}

	// The same folder is no stranger, even with none of the keys that the database has seen.
	_, err := ours.KeyFolder().Rotate()
	require.NoError(t, err)
	require.NoError(t, ours.KeyFolder().Retire(1))
	assert.NoError(t, startAndStop(t, playersAndMemory(), ours))
}

func TestAStrangerThatGetsItsKeysLateStops(t *testing.T) {
	t.Parallel()
	ours, strangers := system.Embedded(t.TempDir()), system.Embedded(t.TempDir())
	strangers.Data, strangers.Keys = ours.Data, strangers.Data
	early := startPart(t, alone(system.Memory()), strangers)
	startPart(t, playersAndMemory(), ours)
	require.NoError(t, strangers.KeyFolder().Ensure())

	ended := make(chan error, 1)
	go func() { ended <- early.Wait(t.Context()) }()
	select {
	case err := <-ended:
		assert.ErrorContains(t, err, "are not those with which the database has been served")
	case <-time.After(patience):
		assert.Fail(t, "it went on serving")
	}
}
