package backupcmd

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func run(args ...string) (string, error) {
	var out bytes.Buffer
	cmd := Command()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	err := cmd.Execute()
	return out.String(), err
}

func playAndResign(ctx context.Context, games memoryv1.MemoryServiceClient, request *memoryv1.CreateGameRequest) (*memoryv1.Game, error) {
	created, err := games.CreateGame(ctx, request)
	if err != nil {
		return nil, err
	}
	resigned, err := games.ResignGame(ctx, &memoryv1.ResignGameRequest{Id: created.GetGame().GetId()})
	return resigned.GetGame(), err
}

func deck(game *memoryv1.Game) (values []int32) {
	for _, card := range game.GetCards() {
		values = append(values, card.GetValue())
	}
	return values
}

func TestABackupOfABusyServerRestores(t *testing.T) {
	live := systemtest.Start(t)
	games, keys := memoryv1.NewMemoryServiceClient(live.Conn), live.Settings.KeyFolder()
	site, leaked := client.AsBearer(t.Context(), live.BackendToken("site")), client.AsBearer(t.Context(), live.BackendToken("leaked"))
	require.NoError(t, keys.Revoke("leaked", time.Now()))
	_, err := keys.Rotate()
	require.NoError(t, err)
	daily, err := playAndResign(client.AsPlayer(site, "early"), games, &memoryv1.CreateGameRequest{Daily: "2026-01-01"})
	require.NoError(t, err)

	ann := client.AsPlayer(site, "ann")
	var (
		played  atomic.Int32
		enough  atomic.Bool
		playing sync.WaitGroup
	)
	for range 4 {
		playing.Go(func() {
			for !enough.Load() && played.Load() < 400 {
				_, err := playAndResign(ann, games, &memoryv1.CreateGameRequest{})
				if !assert.NoError(t, err) {
					return
				}
				played.Add(1)
			}
		})
	}
	require.Eventually(t, func() bool { return played.Load() >= 20 }, time.Minute, time.Millisecond)
	before, folder := int(played.Load()), filepath.Join(t.TempDir(), "it's monday #1")
	out, err := run(folder, "--data", live.Settings.Data)
	enough.Store(true)
	playing.Wait()
	require.NoError(t, err)
	require.NoError(t, live.Stop())

	originals, _ := filepath.Glob(filepath.Join(live.Settings.Data, "*.db"))
	require.NotEmpty(t, originals)
	for _, original := range originals {
		assert.Contains(t, strings.Split(out, "\n"), filepath.Join(folder, filepath.Base(original)))
	}
	for _, secret := range []string{"memory.db", "keys/private/2.pem", "keys/service/credential"} {
		info, err := os.Stat(filepath.Join(folder, secret))
		require.NoError(t, err)
		assert.True(t, runtime.GOOS == "windows" || info.Mode().Perm() == 0o600, secret)
	}

	// A minute on, the claims that the old server had on undelivered results have run out.
	restored := systemtest.Start(t, systemtest.On(store.Location{Dir: folder}), later(time.Minute))
	games, players := memoryv1.NewMemoryServiceClient(restored.Conn), playersv1.NewPlayersServiceClient(restored.Conn)
	finished, err := games.ListGames(ann, &memoryv1.ListGamesRequest{State: matchv1.State_STATE_FINISHED, PageSize: 500})
	require.NoError(t, err)
	assert.GreaterOrEqual(t, len(finished.GetGames()), before)
	require.Eventually(t, func() bool {
		history, _ := players.ListHistory(ann, &playersv1.ListHistoryRequest{Id: "me", PageSize: 500})
		return !slices.ContainsFunc(finished.GetGames(), func(game *memoryv1.Game) bool {
			return !slices.ContainsFunc(history.GetEntries(), func(entry *playersv1.HistoryEntry) bool { return entry.GetGameId() == game.GetId() })
		})
	}, time.Minute, 20*time.Millisecond, "every finished game is in the history")

	again, err := playAndResign(client.AsPlayer(site, "late"), games, &memoryv1.CreateGameRequest{Daily: "2026-01-01"})
	require.NoError(t, err)
	assert.Equal(t, deck(daily), deck(again))
	_, err = games.ListGames(leaked, &memoryv1.ListGamesRequest{})
	assert.Equal(t, "TOKEN_REVOKED", client.Reason(err))
}

func later(by time.Duration) systemtest.Option {
	return func(s *system.Settings) { s.Calendar.Clock = func() time.Time { return time.Now().Add(by) } }
}

func TestABackupThatCannotBeWholeLeavesNothing(t *testing.T) {
	data, target := systemtest.Start(t).Settings.Data, t.TempDir()
	refused := func(want string, args ...string) {
		t.Helper()
		_, err := run(args...)
		assert.ErrorContains(t, err, want)
		left, err := os.ReadDir(target)
		require.NoError(t, err)
		assert.Empty(t, left)
	}
	refused("takes one FOLDER", "--data", data)
	refused("there is no", target, "--data", t.TempDir())
	refused("is not empty", data, "--data", data)
	refused("copy the keys", target, "--data", data, "--keys", t.TempDir())

	require.NoError(t, os.RemoveAll(filepath.Join(data, "keys", "private")))
	refused("1.pem", target, "--data", data)
	t.Setenv("PARLOR_DATABASE_URL", "postgres://db/parlor")
	refused("pg_dump", target, "--data", data)
}

func TestABackupKnowsOfALostDatabaseAndSoDoesItsCopy(t *testing.T) {
	live, copied := systemtest.Start(t), t.TempDir()
	require.NoError(t, live.Stop())
	_, err := run(copied, "--data", live.Settings.Data)
	require.NoError(t, err)
	for _, data := range []string{live.Settings.Data, copied} {
		require.NoError(t, os.Remove(filepath.Join(data, "memory.db")))
		_, err := run(t.TempDir(), "--data", data)
		assert.ErrorContains(t, err, "memory.db is missing or empty")
	}
}
