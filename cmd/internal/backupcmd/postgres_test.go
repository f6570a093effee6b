package backupcmd

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system/systemtest"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestTheManualsStepsRestorePostgreSQL(t *testing.T) {
	t.Parallel()
	from, to, saved := storetest.Postgres(t), storetest.Postgres(t), t.TempDir()
	live := systemtest.Start(t, systemtest.On(from))
	ann := client.AsPlayer(client.AsBearer(t.Context(), live.BackendToken("site")), "ann")
	daily, err := playAndResign(ann, memoryv1.NewMemoryServiceClient(live.Conn), &memoryv1.CreateGameRequest{Daily: "today"})
	require.NoError(t, err)

	dump, keys := filepath.Join(saved, "parlor.dump"), filepath.Join(saved, "keys.tar")
	for _, step := range [][]string{
		{"pg_dump", "--format=custom", "--file=" + dump, from.URL},
		{"tar", "-cf", keys, "-C", from.Dir, "keys"},
		{"pg_restore", "--exit-on-error", "--dbname=" + to.URL, dump},
		{"tar", "-xpf", keys, "-C", to.Dir},
	} {
		output, err := exec.CommandContext(t.Context(), step[0], step[1:]...).CombinedOutput()
		require.NoError(t, err, "%s", output)
	}

	restored := systemtest.Start(t, systemtest.On(to), later(time.Minute))
	kept, err := memoryv1.NewMemoryServiceClient(restored.Conn).GetGame(ann, &memoryv1.GetGameRequest{Id: daily.GetId()})
	require.NoError(t, err)
	assert.Equal(t, deck(daily), deck(kept.GetGame()))
	require.Eventually(t, func() bool {
		history, _ := playersv1.NewPlayersServiceClient(restored.Conn).ListHistory(ann, &playersv1.ListHistoryRequest{Id: "me"})
		return len(history.GetEntries()) == 1
	}, time.Minute, 20*time.Millisecond)
}
