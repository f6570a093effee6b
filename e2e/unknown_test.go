package e2e

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/match/migrations"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system/systemtest"
)

// objects returns every object in a stored game, but for the map of receipts, whose keys are players.
func objects(value any) (found []map[string]any) {
	switch value := value.(type) {
	case map[string]any:
		found = append(found, value)
		for name, member := range value {
			if name != "last_receipts" && name != "from_a_newer_release" {
				found = append(found, objects(member)...)
			}
		}
	case []any:
		for _, item := range value {
			found = append(found, objects(item)...)
		}
	}
	return found
}

func TestAWriteKeepsTheStoredMembersThatItDoesNotKnow(t *testing.T) {
	sys := systemtest.Start(t)
	ann := guest(t, sys.Conn, "Ann")
	for _, driver := range autoplay.Drivers(sys.Conn) {
		db := must(store.Open(t.Context(), sys.Settings.Store(), driver.Name, migrations.Files))(t)
		defer db.Close()
		view := must(driver.Create(ann, ""))(t)
		read := func() (game any, revision int64) {
			var data []byte
			require.NoError(t, db.QueryRow(ann, "SELECT data, revision FROM games").Scan(&data, &revision))
			require.NoError(t, json.Unmarshal(data, &game))
			return game, revision
		}
		keeps := func(write func()) {
			var game any
			for stored := int64(0); stored == 0; { // the result's delivery may write in between
				var revision int64
				game, revision = read()
				for _, object := range objects(game) {
					object["from_a_newer_release"] = map[string]any{"list": []any{"kept"}}
				}
				stored = must(db.Exec(ann, "UPDATE games SET data = $1, revision = revision + 1 WHERE revision = $2", must(json.Marshal(game))(t), revision))(t)
			}
			write()
			after, _ := read()
			require.NotEqual(t, game, after)
			require.Len(t, objects(after), len(objects(game)))
			for _, object := range objects(after) {
				assert.Equal(t, map[string]any{"list": []any{"kept"}}, object["from_a_newer_release"], driver.Name)
			}
		}
		keeps(func() { must(driver.Play(ann, view.GetId(), "", driver.Choose(view, rand.New(rand.NewPCG(1, 1)))))(t) })
		must(driver.Resign(ann, view.GetId(), ""))(t)
		keeps(func() { must(driver.Call(ann, "DeleteGame", nil, view.GetId(), ""))(t) })
	}
}
