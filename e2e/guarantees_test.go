package e2e

import (
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func TestGuaranteeOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
		other := tableOn(t, replica(t, sys, clock).Conn)
		either := func(i int) table { return []table{m, other}[i%2] }

		create := smallDeal(nil)
		create.RequestId = "create"
		assert.Equal(t, map[string]int{"": 8}, race(8, func(i int) error { return failure(either(i).CreateGame(ann, create)) }))
		ids := m.list(ann, &memoryv1.ListGamesRequest{})
		require.Len(t, ids, 1)
		id := ids[0]
		assert.NotEqual(t, id, m.create(bob, create).GetId(), "ids belong to the player")

		m.flip(ann, id, smallMiss[0])
		flip := &memoryv1.FlipRequest{Id: id, Index: &smallMiss[1], RequestId: "flip\x01", ExpectedVersion: new(int32(2))}
		assert.Equal(t, map[string]int{"": 8}, race(8, func(i int) error { return failure(either(i).Flip(ann, flip)) }))
		m.flip(ann, id, smallPairs[1])
		hint := &memoryv1.HintRequest{Id: id, RequestId: "hint"}
		must(m.Hint(ann, hint))(t)
		end := m.flip(ann, id, append([]int32{smallPairs[0]}, smallPairs[2:]...)...)
		assert.EqualValues(t, 1+10+1, end.GetVersion())

		sys.Restart()
		again := must(m.Flip(ann, flip))(t)
		assert.Equal(t, cardValues(end)[smallMiss[1]], again.GetValue(), "the first outcome")
		assert.Equal(t, end.GetVersion(), again.GetGame().GetVersion(), "the current view")
		assert.Equal(t, smallPairs[:1], must(other.Hint(ann, hint))(t).GetHint().GetIndexes())
		assert.EqualValues(t, 1, m.create(ann, create).GetMatch().GetSeats()[0].GetHintCount())

		flip.Index = &smallPairs[7]
		assertRefused(t, failure(m.Flip(ann, flip)), codes.InvalidArgument, "REQUEST_ID_REUSED")
		assertRefused(t, failure(m.ResignGame(ann, &memoryv1.ResignGameRequest{Id: id, RequestId: "hint"})), codes.InvalidArgument, "REQUEST_ID_REUSED")
		for range 2 {
			must(m.DeleteGame(ann, &memoryv1.DeleteGameRequest{Id: id, RequestId: "delete"}))(t)
		}
	})
}

func TestGuaranteeOrdered(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
		tables := []table{m, tableOn(t, replica(t, sys, clock).Conn)}

		id := m.create(ann, smallDeal(nil)).GetId()
		assert.Equal(t, map[string]int{"": 1, "VERSION_MISMATCH": 7}, race(8, func(i int) error {
			return failure(tables[i%2].Flip(ann, &memoryv1.FlipRequest{Id: id, Index: new(int32(i)), ExpectedVersion: new(int32(1))}))
		}))
		assertRefused(t, failure(m.ResignGame(ann, &memoryv1.ResignGameRequest{Id: id, ExpectedVersion: new(int32(1))})), codes.Aborted, "VERSION_MISMATCH")

		id = m.create(ann, smallDeal(nil)).GetId()
		assert.Equal(t, map[string]int{"": 1, "CARD_ALREADY_OPEN": 7}, race(8, func(i int) error { return tables[i%2].tryFlip(ann, id, 0) }))

		id = m.create(ann, smallDeal(nil)).GetId()
		assert.Equal(t, map[string]int{"": 8}, race(8, func(i int) error { return tables[i%2].tryFlip(ann, id, int32(i)) }))
		assert.EqualValues(t, 4, m.get(ann, id).GetMoveCount())

		// By turns, so that what each replica remembers of the game is one move out of date.
		id = m.create(ann, smallDeal(nil)).GetId()
		for i, index := range smallPairs {
			flip := &memoryv1.FlipRequest{Id: id, Index: &index}
			if i%4 >= 2 {
				flip.ExpectedVersion = new(int32(i + 1))
			}
			assert.EqualValues(t, i+2, must(tables[i%2].Flip(ann, flip))(t).GetGame().GetVersion())
		}
	})
}

func TestGuaranteeYours(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, ann, bob, eve := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob"), guest(t, sys.Conn, "Eve")
		writes := func(ctx context.Context, id string) []error {
			return []error{
				m.tryFlip(ctx, id, 0),
				failure(m.Hint(ctx, &memoryv1.HintRequest{Id: id})),
				failure(m.ResignGame(ctx, &memoryv1.ResignGameRequest{Id: id})),
				failure(m.DeclineGame(ctx, &memoryv1.DeclineGameRequest{Id: id})),
				failure(m.RematchGame(ctx, &memoryv1.RematchGameRequest{Id: id})),
				failure(m.DeleteGame(ctx, &memoryv1.DeleteGameRequest{Id: id})),
			}
		}
		assertHidden := func(ctx context.Context, id string) {
			for _, err := range append(writes(ctx, id),
				m.tryGet(ctx, id),
				failure(m.JoinGame(ctx, &memoryv1.JoinGameRequest{Id: id, InviteCode: "a guess"})),
				failure(m.ReviewGame(ctx, &memoryv1.ReviewGameRequest{Id: id})),
				failure(m.ExportGame(ctx, &memoryv1.ExportGameRequest{Id: id})),
				failure(must(m.WatchGame(ctx, &memoryv1.WatchGameRequest{Id: id}))(t).Recv()),
			) {
				assertRefused(t, err, codes.NotFound, "GAME_NOT_FOUND")
			}
			assert.Empty(t, m.list(ctx, &memoryv1.ListGamesRequest{}))
		}

		private := m.duel(ann, bob)
		assertRefused(t, m.tryFlip(bob, private, 0), codes.FailedPrecondition, "NOT_YOUR_TURN")
		assertRefused(t, m.tryGet(t.Context(), private), codes.Unauthenticated, "TOKEN_REQUIRED")
		assertHidden(eve, private)
		assertHidden(eve, "no\x01such id")

		public := m.duel(ann, bob, func(options *matchv1.MatchOptions) { options.SpectatorsAllowed = true })
		assert.Empty(t, m.get(eve, public).GetMatch().GetYourSeats())
		for _, err := range writes(eve, public) {
			assertRefused(t, err, codes.PermissionDenied, "NOT_SEATED")
		}
		site := backend(t, sys, "site")
		assertHidden(client.AsPlayer(site, "eve"), public)
		assert.EqualValues(t, 2, m.get(ann, private).GetVersion())
		assert.EqualValues(t, 2, m.get(ann, public).GetVersion())

		readers := m.create(client.AsPlayer(site, "reader"), smallDeal(nil)).GetId()
		assert.Equal(t, []string{readers}, m.list(site, &memoryv1.ListGamesRequest{}))
		assertRefused(t, m.tryFlip(site, readers, 0), codes.PermissionDenied, "PLAYER_REQUIRED")
		assertHidden(client.AsPlayer(site, "another reader"), readers)
		assertHidden(client.AsPlayer(backend(t, sys, "rival"), "reader"), readers)
		assertRefused(t, m.tryGet(backend(t, sys, "rival"), readers), codes.NotFound, "GAME_NOT_FOUND")
	})
}

func TestGuaranteeCurrent(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
		live := m // only PostgreSQL carries notices between replicas
		other := tableOn(t, systemtest.REST(replica(t, sys, clock).URL()))
		if sys.Settings.DatabaseURL != "" {
			live = other
		}
		id := m.create(ann, smallDeal(nil)).GetId()
		watch := &memoryv1.WatchGameRequest{Id: id}
		stream := must(live.WatchGame(ann, watch))(t)
		require.EqualValues(t, 1, must(stream.Recv())(t).GetGame().GetVersion())

		for i, index := range smallPairs {
			version := m.flip(ann, id, index).GetVersion()
			reconnected := must([]table{m, other}[i%2].WatchGame(ann, watch))(t)
			assert.Equal(t, version, must(reconnected.Recv())(t).GetGame().GetVersion())
		}
		last := int32(1)
		for last < 9 {
			version := must(stream.Recv())(t).GetGame().GetVersion()
			require.Greater(t, version, last)
			last = version
		}
		assert.ErrorIs(t, failure(stream.Recv()), io.EOF)
	})
}
