package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func TestTheSameHintIsChargedOnceAndOutlastsARestart(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	ann, bob := guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
	deal := smallDeal(&matchv1.MatchOptions{SpectatorsAllowed: true})
	for kind, script := range map[catalog.Game]struct {
		create proto.Message
		// before leads to a position that has a hint, and after to another with the same seat to move.
		before, after []string
	}{
		catalog.Memory:   {deal, []string{"0", "2", "3"}, []string{"1"}},
		catalog.Connect4: {&connect4v1.CreateGameRequest{Match: deal.GetMatch()}, nil, []string{"4", "4"}},
		catalog.Sudoku:   {&sudokuv1.CreateGameRequest{Match: deal.GetMatch(), Text: sudokuXWing.String()}, nil, []string{"r1c3=1"}},
	} {
		game := gameclient.Client{Game: kind, Conn: sys.Conn}
		id := must(game.Create(ann, script.create, ""))(t).GetId()
		play := func(moves []string) {
			for _, move := range moves {
				_, _, err := game.Play(ann, id, "", move)
				assert.NoError(t, err, kind.Name)
			}
		}
		hint := func() (proto.Message, gameclient.View) {
			reply, err := game.Call(ann, "Hint", nil, id, "")
			return reply.ProtoReflect().Get(reply.ProtoReflect().Descriptor().Fields().ByName("hint")).Message().Interface(), must(gameclient.ViewOf(reply, err))(t)
		}
		held := func(by player) bool { return must(game.Get(by, id))(t).GetMatch().GetHintHeld() }

		play(script.before)
		assert.False(t, held(ann), kind.Name)
		first, paid := hint()
		sys.Restart()
		assert.Equal(t, []bool{true, false}, []bool{held(ann), held(bob)}, kind.Name)
		again, free := hint()
		assert.True(t, proto.Equal(first, again), "%v, then %v", first, again)
		assert.Equal(t, paid.GetVersion(), free.GetVersion(), kind.Name)
		assert.EqualValues(t, 1, free.GetMatch().GetSeats()[0].GetHintCount(), kind.Name)

		play(script.after)
		assert.False(t, held(ann), kind.Name)
		if kind == catalog.Sudoku {
			must(game.Call(ann, "Undo", nil, id, ""))(t)
			assert.True(t, held(ann), "the position has come back")
			play(script.after)
		}
		_, paid = hint()
		assert.EqualValues(t, 2, paid.GetMatch().GetSeats()[0].GetHintCount(), kind.Name)
	}
}
