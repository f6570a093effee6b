package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/parlortest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// life is one run of the bot.
type life struct {
	t     *testing.T
	bot   *bot
	said  strings.Builder
	input io.Writer
	stop  func()
}

func start(t *testing.T, games connect4v1.Connect4ServiceClient, bookmark string, turnLimit time.Duration) *life {
	messages, input := io.Pipe()
	l, ended := &life{t: t, input: input}, make(chan error)
	l.bot = &bot{games: games, bookmark: bookmark, turnLimit: turnLimit, chat: &l.said}
	go func() { ended <- l.bot.run(t.Context(), messages) }()
	l.stop = sync.OnceFunc(func() {
		assert.NoError(t, input.Close())
		assert.NoError(t, <-ended)
	})
	t.Cleanup(l.stop)
	return l
}

func (l *life) send(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(l.input, line)
	}
}

func (l *life) await(text string) {
	l.t.Helper()
	require.EventuallyWithT(l.t, func(c *assert.CollectT) {
		l.bot.speaking.Lock()
		defer l.bot.speaking.Unlock()
		assert.Contains(c, l.said.String(), text)
	}, time.Minute, 10*time.Millisecond)
}

func TestTheBotPicksItsGamesUpAfterARestart(t *testing.T) {
	var ahead atomic.Int64
	parlor := parlortest.Start(t, parlortest.WithClock(func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }))
	games := connect4v1.NewConnect4ServiceClient(parlor.Dial(client.WithToken(parlor.BackendToken("chatbot"))))
	bookmark := filepath.Join(t.TempDir(), "bookmark")

	first := start(t, games, bookmark, 24*time.Hour)
	first.send("#slow ann hello", "#slow ann !challenge bob")
	first.await("#slow ann challenges bob")
	first.send("#slow bob !accept", "#slow ann !drop 1", "#slow bob !drop 2", "#slow ann !drop 1", "#slow ann !drop 1")
	first.await("#slow B......\n#slow BR.....\n#slow bob plays R")
	first.await("#slow ann: ")
	first.send("#slow cy !drop 1", "#slow bob !drop left")
	first.await("#slow cy: you have no game here")
	first.await("#slow bob: say !challenge")
	first.stop()

	second := start(t, games, bookmark, time.Hour)
	second.send("#quick ann !challenge zoë", "#quick zoë !accept")
	second.await("#quick ann plays B")
	second.stop()

	ahead.Store(int64(2 * time.Hour))
	require.Eventually(t, func() bool {
		over, _ := games.ListGames(t.Context(), &connect4v1.ListGamesRequest{State: matchv1.State_STATE_FINISHED})
		return len(over.GetGames()) == 1
	}, time.Minute, 10*time.Millisecond)

	third := start(t, games, bookmark, time.Hour)
	third.await("#quick zoë wins on time")
	parlor.Restart()
	require.Eventually(t, func() bool {
		_, err := games.ListGames(t.Context(), &connect4v1.ListGamesRequest{})
		return err == nil
	}, time.Minute, 10*time.Millisecond)
	third.send("#slow bob !drop 2", "#slow ann !drop 1", "#slow bob !drop 2", "#slow ann !drop 1")
	third.await("#slow BR.....\n#slow ann wins\n")
}

func TestTheBotKeepsALadder(t *testing.T) {
	parlor := parlortest.Start(t)
	conn := parlor.Dial(client.WithToken(parlor.BackendToken("chatbot")))
	l := start(t, connect4v1.NewConnect4ServiceClient(conn), filepath.Join(t.TempDir(), "bookmark"), time.Hour)
	l.bot.players = playersv1.NewPlayersServiceClient(conn)
	l.send("#games ann !ladder", "#games ann !challenge bob", "#games bob !accept", "#games bob !resign")
	l.await("#games ann: nobody has a rating yet")
	require.Eventually(t, func() bool {
		ladder, _ := l.bot.players.GetLadder(t.Context(), &playersv1.GetLadderRequest{Kind: matchv1.GameKind_GAME_KIND_CONNECT4})
		return ladder.GetTotalSize() == 2
	}, time.Minute, 10*time.Millisecond)
	l.send("#games bob !ladder")
	l.await("#games 1. ann 1741\n")
	l.await("#games 2. bob 1258\n")
}

func TestTheBotStopsOnABadToken(t *testing.T) {
	games := connect4v1.NewConnect4ServiceClient(parlortest.Start(t).Dial(client.WithToken("mistyped")))
	messages, input := io.Pipe()
	defer input.Close()
	err := (&bot{games: games, bookmark: filepath.Join(t.TempDir(), "bookmark")}).run(t.Context(), messages)
	assert.Equal(t, "TOKEN_INVALID", client.Reason(err))
}
