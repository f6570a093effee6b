//go:build release

package release

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestAnUpgradeThatIsKilledFinishesAtTheNextStart(t *testing.T) {
	t.Parallel()
	source := sourceAt(t, firstRelease)
	released, today := source.build("parlor"), checkout(t).build("parlor")
	for _, name := range []string{"sqlite", "postgres"} {
		t.Run(name, func(t *testing.T) {
			data := oldData{t: t, source: source, location: store.Location{Dir: t.TempDir()}}
			if name == "postgres" {
				// The check makes the server notice at once that a killed client has gone.
				data.location.URL = storetest.OwnServer(t, "client_connection_check_interval=50ms").URL("postgres")
			}
			flags := []string{"--data", data.location.Dir, "--database-url", data.location.URL, "--rate-limit", "0"}

			old := serve(t, released, flags...)
			site := client.AsBearer(t.Context(), outside(t).run(released, "token", "site", "--data", data.location.Dir))
			guest, err := playersv1.NewPlayersServiceClient(old.dial(t)).CreateGuest(t.Context(), &playersv1.CreateGuestRequest{})
			require.NoError(t, err)
			callers := []context.Context{client.AsBearer(t.Context(), guest.GetToken()), client.AsPlayer(site, "ann")}
			before := playUnderRequestIDs(t, old.dial(t), callers)
			old.stop()
			data.addCopies(*copies)

			data.killMigration(outside(t).command(today, serveArgs(flags)...))

			began := time.Now()
			upgraded := serve(t, today, flags...)
			t.Logf("with %d more games, ready after %v", *copies, time.Since(began))
			after := playUnderRequestIDs(t, upgraded.dial(t), callers)
			for i, game := range before {
				assert.Equal(t, game.GetId(), after[i].GetId())
				assert.Equal(t, game.GetVersion(), after[i].GetVersion())
				assert.True(t, proto.Equal(game.GetMatch().GetOutcome(), after[i].GetMatch().GetOutcome()))
			}
			awaitFeed(t, site, upgraded.dial(t), *copies+len(before)/len(callers))
			t.Logf("every result was in the feed after %v", time.Since(began))
		})
	}
}

// playUnderRequestIDs has each caller create a game of each kind and resign it, and waits for the
// results. The request ids are always the same, so a second run must change nothing.
func playUnderRequestIDs(t *testing.T, conn *grpc.ClientConn, callers []context.Context) (games []gameclient.View) {
	drivers := autoplay.Drivers(conn)
	for _, caller := range callers {
		for _, driver := range drivers {
			game, err := driver.Create(caller, "create")
			require.NoError(t, err)
			game, err = driver.Resign(caller, game.GetId(), "resign")
			require.NoError(t, err)
			games = append(games, game)
		}
		require.Eventually(t, func() bool {
			history, _ := playersv1.NewPlayersServiceClient(conn).ListHistory(caller, &playersv1.ListHistoryRequest{Id: "me"})
			return len(history.GetEntries()) == len(drivers)
		}, time.Minute, 20*time.Millisecond)
	}
	return games
}

// awaitFeed follows a realm's feed until it has had so many results, and requires it to end there.
func awaitFeed(t *testing.T, backend context.Context, conn *grpc.ClientConn, want int) {
	request, seen, lastResult := &playersv1.ListResultsRequest{PageSize: 500}, 0, time.Now()
	for {
		page, err := playersv1.NewPlayersServiceClient(conn).ListResults(backend, request)
		require.NoError(t, err)
		request.Cursor, seen = page.GetCursor(), seen+len(page.GetResults())
		switch {
		case len(page.GetResults()) > 0:
			lastResult = time.Now()
		case seen >= want || time.Since(lastResult) > time.Minute:
			require.Equal(t, want, seen)
			return
		default:
			time.Sleep(100 * time.Millisecond)
		}
	}
}
