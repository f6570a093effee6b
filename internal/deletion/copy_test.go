package deletion

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match/migrations"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func logOf[Entry interface{ GetNumber() int64 }](entries *[]Entry) func(context.Context, int64) ([]Entry, error) {
	return func(_ context.Context, after int64) ([]Entry, error) {
		return slices.DeleteFunc(slices.Clone(*entries), func(e Entry) bool { return e.GetNumber() <= after }), nil
	}
}

func TestACopyThatAFailoverCutShortIsFilledAgain(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		ctx := t.Context()
		db, err := store.Open(ctx, location, "memory", migrations.Files)
		require.NoError(t, err)
		defer db.Close()
		var (
			deletions    []*playersv1.Deletion
			restrictions []*playersv1.Restriction
			erased       []string
		)
		follower := Follower{
			Log: logOf(&deletions), Restrictions: logOf(&restrictions),
			Verifier: auth.NewVerifier(auth.Keys(t.TempDir()), time.Now), Logger: slog.Default(),
		}
		c, err := OpenCopy(ctx, db, follower, func(_ context.Context, _, player string, _ time.Time) error {
			erased = append(erased, player)
			return nil
		}, time.Now)
		require.NoError(t, err)
		follow := func(number int64, player string) {
			deletions = append(deletions, &playersv1.Deletion{Number: number, Realm: "site", PlayerId: player, DeleteTime: timestamppb.Now()})
			restrictions = append(restrictions, &playersv1.Restriction{Number: number, Realm: "site", PlayerId: player, Banned: true})
			require.NoError(t, c.follower.CatchUp(ctx))
			require.NoError(t, c.eraseDue(ctx))
		}
		follow(10, "ann")
		follow(20, "bob")
		follow(30, "cy")

		// The standby has Bob's entries in the players service's logs but not in this copy, and Cy's in neither.
		deletions, restrictions, erased = deletions[:2], restrictions[:2], nil
		for _, table := range []string{"deletions", "restrictions"} {
			_, err := db.Exec(ctx, "DELETE FROM "+table+" WHERE number > 10")
			require.NoError(t, err)
		}
		follow(40, "di")

		assert.ElementsMatch(t, []string{"bob", "di"}, erased)
		banned, err := store.All(ctx, db, store.Column[string], "SELECT player FROM restrictions ORDER BY number")
		require.NoError(t, err)
		assert.Equal(t, []string{"ann", "bob", "di"}, banned)
	})
}
