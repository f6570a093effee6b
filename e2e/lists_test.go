package e2e

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func TestListsPageAndFilter(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		const label = "'; -- \x01 <b>🎲"
		m, ann := tableOn(t, systemtest.REST(sys.URL())), guest(t, sys.Conn, "Ann")
		var ids []string
		for i := range 5 {
			ids = slices.Insert(ids, 0, m.create(ann, smallDeal(&matchv1.MatchOptions{Label: []string{label, ""}[i%2]})).GetId())
		}
		m.resign(ann, ids[2])

		var pages [][]string
		for req := (&memoryv1.ListGamesRequest{PageSize: 2}); len(pages) == 0 || req.GetPageToken() != ""; {
			pages = append(pages, m.list(ann, req))
			req.PageToken = must(m.ListGames(ann, req))(t).GetNextPageToken()
		}
		assert.Equal(t, [][]string{ids[:2], ids[2:4], ids[4:]}, pages)
		assert.Equal(t, ids[2:3], m.list(ann, &memoryv1.ListGamesRequest{State: finished}))
		assert.Equal(t, []string{ids[0], ids[4]}, m.list(ann, &memoryv1.ListGamesRequest{State: active, Label: label}))
		assert.Equal(t, label, m.get(ann, ids[0]).GetMatch().GetLabel())
		assertRefused(t, failure(m.ListGames(ann, &memoryv1.ListGamesRequest{PageToken: "junk"})), codes.InvalidArgument, "INVALID_PAGE_TOKEN")
	})
}

func TestDeletingResignsAndTheOpponentKeepsTheGame(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann, bob := tableOn(t, conn), guest(t, conn, "Ann"), guest(t, conn, "Bob")
		id := m.duel(ann, bob)
		m.delete(ann, id)
		assertRefused(t, m.tryGet(ann, id), codes.NotFound, "GAME_NOT_FOUND")
		assert.Empty(t, m.list(ann, &memoryv1.ListGamesRequest{}))
		assert.Equal(t, []matchv1.Verdict{loss, win}, verdicts(m.get(bob, id).GetMatch()))
	})
}

func TestUntouchedGamesAreAbandonedAndThenPurged(t *testing.T) {
	const day = 24 * time.Hour
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
		create := smallDeal(nil)
		create.RequestId = "lasts as long as the game"
		idle, played := m.create(ann, create).GetId(), m.create(ann, smallDeal(nil)).GetId()
		m.flip(ann, idle, 0, 1) // the create's receipt is then the last of three to purge
		clock.skip(2 * day)
		m.flip(ann, played, 0)
		clock.skip(2 * day)
		assert.Equal(t, matchv1.Ending_ENDING_ABANDONED, m.awaitEnd(ann, idle).GetMatch().GetOutcome().GetEnding())
		assert.Equal(t, active, m.get(ann, played).GetState())

		m.flip(ann, played, 1)
		clock.skip(2 * day)
		eventually(t, func() bool { return m.tryGet(ann, idle) != nil })
		assert.Equal(t, []string{played}, m.list(ann, &memoryv1.ListGamesRequest{}))
		assert.NotEqual(t, idle, m.create(ann, create).GetId())
	}, func(s *system.Settings) { s.AbandonAfter, s.KeepFinished = 3*day, day })
}

func TestUnfinishedGamesAreLimited(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
		first, _ := m.duel(ann, bob), m.duel(ann, bob)
		assertRefused(t, failure(m.CreateGame(ann, smallDeal(nil))), codes.ResourceExhausted, "TOO_MANY_GAMES")
		m.create(bob, smallDeal(nil)) // others' invitations use none of Bob's allowance
		m.resign(ann, first)
		m.create(ann, smallDeal(nil))
	}, func(s *system.Settings) { s.RateLimit, s.OpenGames = 1000, 2 })
}

func TestWatchGamesAnswersBeforeItHasAViewToSend(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	ctx, cancel := context.WithTimeout(guest(t, sys.Conn, "Ann"), time.Minute)
	defer cancel()
	assert.NotNil(t, must(must(tableOn(t, sys.Conn).WatchGames(ctx, &memoryv1.WatchGamesRequest{}))(t).Header())(t))
}

func TestWatchGamesResumesWithoutMissingAnEnding(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, chat := tableOn(t, sys.Conn), backend(t, sys, "chat")
		user, channel := client.AsPlayer(chat, "u1"), &matchv1.MatchOptions{Label: "channel"}
		m.resign(user, m.create(user, smallDeal(channel)).GetId())
		clock.skip(time.Hour)
		elsewhere, id := m.create(user, smallDeal(nil)).GetId(), m.create(user, smallDeal(channel)).GetId()

		ctx, hangUp := context.WithCancel(chat)
		stream := must(m.WatchGames(ctx, &memoryv1.WatchGamesRequest{Label: "channel"}))(t)
		first := must(stream.Recv())(t)
		assert.Equal(t, id, first.GetGame().GetId())
		assert.NotNil(t, first.GetResumeTime(), "a caller who stops here can resume too")
		m.flip(user, elsewhere, 0)
		m.flip(user, id, 0)
		last := must(stream.Recv())(t)
		assert.Equal(t, id, last.GetGame().GetId())
		assert.EqualValues(t, 2, last.GetGame().GetVersion())
		hangUp()

		m.resign(user, id)
		sys.Restart()
		resume := &memoryv1.WatchGamesRequest{Label: "channel", Since: last.GetResumeTime()}
		missed := must(must(tableOn(t, systemtest.REST(sys.URL())).WatchGames(chat, resume))(t).Recv())(t).GetGame()
		assert.Equal(t, id, missed.GetId())
		assert.Equal(t, finished, missed.GetState())
	})
}
