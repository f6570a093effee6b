package e2e

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// resignEachDaily gives up today's puzzle in all four games, and returns their ids.
func resignEachDaily(ctx context.Context, t *testing.T, conn conn) []string {
	mastermind, connect4, sudoku := mastermindv1.NewMastermindServiceClient(conn), connect4v1.NewConnect4ServiceClient(conn), sudokuv1.NewSudokuServiceClient(conn)
	ids := []string{
		must(mastermind.CreateGame(ctx, &mastermindv1.CreateGameRequest{Daily: "today"}))(t).GetGame().GetId(),
		tableOn(t, conn).create(ctx, dailyOf("today")).GetId(),
		must(connect4.CreateGame(ctx, &connect4v1.CreateGameRequest{Daily: "today"}))(t).GetGame().GetId(),
		must(sudoku.CreateGame(ctx, &sudokuv1.CreateGameRequest{Daily: "today"}))(t).GetGame().GetId(),
	}
	must(mastermind.ResignGame(ctx, &mastermindv1.ResignGameRequest{Id: ids[0]}))(t)
	tableOn(t, conn).resign(ctx, ids[1])
	must(connect4.ResignGame(ctx, &connect4v1.ResignGameRequest{Id: ids[2]}))(t)
	must(sudoku.ResignGame(ctx, &sudokuv1.ResignGameRequest{Id: ids[3]}))(t)
	return ids
}

func TestAllFourGamesAreRankedExportedAndErased(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		d, site := deskOn(t, systemtest.REST(sys.URL())), backend(t, sys, "site")
		ann := d.user(site, "ann", "Ann")
		for i, id := range resignEachDaily(ann, t, sys.Conn) {
			entry := d.entry(ann, id)
			assert.Equal(t, matchv1.GameKind(i+1), entry.GetKind())
			assert.Equal(t, []string{"medium", "6x6", "puzzle", "medium"}[i], entry.GetMode())
			assert.Contains(t, entry.GetShareText(), "2030-06-15")
			board := must(d.GetLeaderboard(ann, &playersv1.GetLeaderboardRequest{Kind: entry.GetKind()}))(t)
			assert.Equal(t, []string{"1 ann"}, ranksOf(board))
		}
		must(mastermindv1.NewMastermindServiceClient(sys.Conn).CreateGame(ann, &mastermindv1.CreateGameRequest{}))(t)

		export := must(d.ExportPlayer(site, &playersv1.ExportPlayerRequest{Id: ann.id}))(t)
		assert.Equal(t, "Ann", export.GetPlayer().GetDisplayName())
		assert.Equal(t, []int{4, 4, 4, 2, 1, 1, 1}, []int{
			len(export.GetHistory()), len(export.GetRecords()), len(export.GetStreaks()),
			len(export.GetMastermindGames()), len(export.GetMemoryGames()), len(export.GetConnect4Games()), len(export.GetSudokuGames()),
		})
		running, over := export.GetMastermindGames()[0], export.GetMastermindGames()[1]
		assert.Empty(t, running.GetGame().GetSecret())
		assert.Nil(t, running.GetReplay())
		assert.Len(t, over.GetReplay().GetSecret(), 4)

		d.forget(ann)
		eventually(t, func() bool {
			left, err := d.ExportPlayer(client.AsPlayer(site, "ann"), &playersv1.ExportPlayerRequest{Id: "me"})
			return err == nil && !strings.Contains(left.String(), "2030-06-15") && len(left.GetMastermindGames()) == 0
		})
	})
}

func TestALargeExportComesInPartsThatMissNothing(t *testing.T) {
	t.Parallel()
	// The export's own calls are far more than the player's rate allows.
	sys := systemtest.Start(t, func(s *system.Settings) { s.RateLimit, s.BackendOpenGames = 2, 0 })
	d, m, site := deskOn(t, sys.Conn), tableOn(t, sys.Conn), backend(t, sys, "site")
	const games = 520
	require.Equal(t, map[string]int{"": games}, race(games, func(int) error { return failure(m.CreateGame(client.AsPlayer(site, "ann"), smallDeal(nil))) }))

	ann, seen, parts := d.user(site, "ann", "Ann"), map[string]int{}, 0
	for token := ""; parts == 0 || token != ""; parts++ {
		part := must(d.ExportPlayer(ann, &playersv1.ExportPlayerRequest{Id: "me", PageToken: token}))(t)
		for _, exported := range part.GetMemoryGames() {
			seen[exported.GetGame().GetId()]++
			assert.Equal(t, 1, seen[exported.GetGame().GetId()])
		}
		token = part.GetNextPageToken()
	}
	assert.Equal(t, []int{games, 2}, []int{len(seen), parts})
}

func TestAnExportIsWholeOrRefused(t *testing.T) {
	t.Parallel()
	location, clock := store.Location{Dir: t.TempDir()}, newClock()
	memory := startApart(t, location, "", clock.install, system.Memory())
	players := startApart(t, location, "", func(s *system.Settings) {
		clock.install(s)
		*s.Addresses["memory"] = memory.GRPCAddress()
	}, system.Players())
	d, ann := deskOn(t, players.Conn), guest(t, players.Conn, "Ann")
	tableOn(t, memory.Conn).create(ann, smallDeal(nil))
	assert.Len(t, must(d.ExportPlayer(ann, &playersv1.ExportPlayerRequest{Id: "me"}))(t).GetMemoryGames(), 1, "games that are not deployed are left out")

	require.NoError(t, memory.Stop())
	assertRefused(t, failure(d.ExportPlayer(ann, &playersv1.ExportPlayerRequest{Id: "me"})), codes.Unavailable, "SERVICE_UNAVAILABLE")
}

func TestHistoryAndRecordsOutliveTheirGames(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		d, m, ann := deskOn(t, sys.Conn), tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
		resigned, left := m.create(ann, &memoryv1.CreateGameRequest{}).GetId(), m.create(ann, &memoryv1.CreateGameRequest{}).GetId()
		seeded := m.create(ann, smallDeal(nil)).GetId()
		m.resign(ann, resigned)
		m.flip(ann, seeded, smallPairs...)
		for _, id := range []string{resigned, seeded, left} {
			eventually(t, func() bool {
				clock.skip(10 * time.Minute)
				return client.Reason(m.tryGet(ann, id)) == "GAME_NOT_FOUND"
			})
		}
		assert.Equal(t, matchv1.Ending_ENDING_ABANDONED, d.entry(ann, left).GetEnding())
		assert.Equal(t, win, d.entry(ann, seeded).GetVerdict())
		records := d.records(ann)
		require.Len(t, records, 1, "a seeded or abandoned game sets no record")
		assert.Equal(t, []int32{0, 1}, []int32{records[0].GetWins(), records[0].GetLosses()})
	}, func(s *system.Settings) { s.AbandonAfter, s.KeepFinished = time.Hour, time.Hour })
}
