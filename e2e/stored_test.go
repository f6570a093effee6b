package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// Each folder of testdata/stored is the data of one released format, on each store, with what the
// API said of it then. A folder is never changed once it is released.

var storeFormat = flag.String("store-format", "", "first write today's format into testdata/stored under this `name`")

// storedUser's id follows from the realm's name and this one, so the data needs no key beside it.
const storedRealm, storedUser = "site", "reader 🎲"

func TestDataOfEveryReleaseOpensWhole(t *testing.T) {
	t.Parallel()
	if *storeFormat != "" {
		t.Run("write", func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, location store.Location) {
				writeStored(t, location, storedFolder(filepath.Join("testdata/stored", *storeFormat), location))
			})
		})
	}
	formats := must(filepath.Glob("testdata/stored/*"))(t)
	require.NotEmpty(t, formats)
	for _, format := range formats {
		t.Run(filepath.Base(format), func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, location store.Location) {
				folder := storedFolder(format, location)
				restore(t, folder, location)
				sys, reader := startAtNoon(t, location)
				var then any
				require.NoError(t, json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "replies.json")))(t), &then))
				assertKept(t, "", then, replies(t, reader, sys))
				playOn(t, reader, sys)
				if filepath.Base(format) != "1" {
					checkStoredSite(t, sys, folder)
				}
			})
		})
	}
}

func storedFolder(format string, location store.Location) string {
	if location.URL != "" {
		return filepath.Join(format, "postgres")
	}
	return filepath.Join(format, "sqlite")
}

func startAtNoon(t *testing.T, location store.Location, options ...systemtest.Option) (*systemtest.System, context.Context) {
	noon := &clock{base: time.Date(2030, time.June, 15, 12, 0, 0, 0, time.UTC)}
	sys := systemtest.Start(t, append(options, systemtest.On(location), noon.install, func(s *system.Settings) {
		s.StartAfresh = []string{system.AfreshKeys} // no private key is kept with the samples
	})...)
	return sys, client.AsPlayer(backend(t, sys, storedRealm), storedUser)
}

// replies returns, as JSON values, all that the API tells of the stored player and their games.
func replies(t *testing.T, reader context.Context, sys *systemtest.System) any {
	all := map[string]proto.Message{
		"export": must(playersv1.NewPlayersServiceClient(sys.Conn).ExportPlayer(reader, &playersv1.ExportPlayerRequest{Id: "me"}))(t),
	}
	for _, driver := range autoplay.Drivers(sys.Conn) {
		all[driver.Name] = must(driver.Call(reader, "ListGames", nil, "", ""))(t)
	}
	return jsonValues(t, all)
}

func jsonValues(t *testing.T, replies map[string]proto.Message) any {
	all := map[string]json.RawMessage{}
	for name, reply := range replies {
		all[name] = must(protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(reply))(t)
	}
	var values map[string]any
	require.NoError(t, json.Unmarshal(must(json.Marshal(all))(t), &values))
	return values
}

// assertKept lets a later release add fields, but not lose or change one.
func assertKept(t *testing.T, where string, then, now any) {
	switch then := then.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range then {
			assertKept(t, where+"."+name, value, fields[name])
		}
	case []any:
		if items, _ := now.([]any); assert.Len(t, items, len(then), where) {
			for i, item := range then {
				assertKept(t, fmt.Sprintf("%s[%d]", where, i), item, items[i])
			}
		}
	default:
		assert.Equal(t, then, now, where)
	}
}

// playOn shows that request ids and claims on dailies are still known, and that games in play go on.
func playOn(t *testing.T, reader context.Context, sys *systemtest.System) {
	for _, driver := range autoplay.Drivers(sys.Conn) {
		game := must(driver.Create(reader, "in play"))(t)
		require.Greater(t, game.GetVersion(), int32(1), driver.Name)
		if game.GetState() == active { // a random move may have won
			after := must(driver.Play(reader, game.GetId(), "", driver.Choose(game, rand.New(rand.NewPCG(2, 2)))))(t)
			assert.Greater(t, after.GetVersion(), game.GetVersion(), driver.Name)
		}
		assert.Equal(t, finished, createWith(t, reader, driver, `{"daily": "today"}`).GetState(), driver.Name)
	}
}

func createWith(t *testing.T, ctx context.Context, driver autoplay.Driver, fields string) gameclient.View {
	request := gameclient.Blank(driver.Service().Methods().ByName("CreateGame").Input())
	require.NoError(t, protojson.Unmarshal([]byte(fields), request))
	reply := must(driver.Call(ctx, "CreateGame", request, "", ""))(t).ProtoReflect()
	return reply.Get(reply.Descriptor().Fields().ByName("game")).Message().Interface().(gameclient.View)
}

// writeStored leaves, of each kind, a game in play, a finished one and a finished daily, and a Memory
// game that waits for its second player.
func writeStored(t *testing.T, location store.Location, folder string) {
	sys, reader := startAtNoon(t, location, webhooksOnLoopback)
	players := playersv1.NewPlayersServiceClient(sys.Conn)
	must(players.RenamePlayer(reader, &playersv1.RenamePlayerRequest{Id: "me", DisplayName: new("<b>Reader</b>")}))(t)
	random := rand.New(rand.NewPCG(1, 1))
	for _, driver := range autoplay.Drivers(sys.Conn) {
		games := []gameclient.View{
			must(driver.Create(reader, "in play"))(t), must(driver.Create(reader, ""))(t), createWith(t, reader, driver, `{"daily": "today"}`),
		}
		for i, game := range games {
			for moves := 0; game.GetState() == active && (moves < 2 || i == 1 && driver.Name != "sudoku"); moves++ {
				game = must(driver.Play(reader, game.GetId(), "", driver.Choose(game, random)))(t)
			}
			if i > 0 && game.GetState() == active {
				_, _ = driver.Call(reader, "Hint", nil, game.GetId(), "") // Memory may have none to give
				must(driver.Resign(reader, game.GetId(), ""))(t)
			}
		}
	}
	options := seats(match.Me(), match.OpenSeat())
	options.Label = "#general"
	tableOn(t, sys.Conn).create(reader, smallDeal(options))
	eventually(t, func() bool {
		history, _ := players.ListHistory(reader, &playersv1.ListHistoryRequest{Id: "me"})
		return len(history.GetEntries()) >= 8
	})

	require.NoError(t, os.MkdirAll(folder, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "replies.json"), must(json.Marshal(replies(t, reader, sys)))(t), 0o644))
	writeStoredSite(t, sys, folder)
	require.NoError(t, sys.Stop())
	if location.URL != "" {
		dump := must(exec.Command("pg_dump", "--inserts", "--no-owner", "--no-privileges", location.URL).Output())(t)
		// Comments and psql's own commands go, so that a plain connection can run the rest.
		dump = regexp.MustCompile(`(?m)^(--.*|\\.*|)\n`).ReplaceAll(dump, nil)
		require.NoError(t, os.WriteFile(filepath.Join(folder, "dump.sql"), dump, 0o644))
		return
	}
	for _, file := range must(filepath.Glob(filepath.Join(location.Dir, "*.db")))(t) {
		require.NoError(t, store.Backup(t.Context(), file, filepath.Join(folder, filepath.Base(file))))
	}
}

func restore(t *testing.T, folder string, location store.Location) {
	if location.URL == "" {
		require.NoError(t, os.CopyFS(location.Dir, os.DirFS(folder)))
		return
	}
	conn := must(pgx.Connect(t.Context(), location.URL))(t)
	defer conn.Close(t.Context())
	must(conn.Exec(t.Context(), string(must(os.ReadFile(filepath.Join(folder, "dump.sql")))(t))))(t)
}
