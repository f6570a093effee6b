package mastermind

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/slots"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

func TestOnlySearchesWaitForACore(t *testing.T) {
	pool := slots.New(1)
	slot, err := pool.Acquire(t.Context(), slots.Move)
	require.NoError(t, err)
	defer slot.Release()
	moveBot := func(ctx context.Context, colors int) error {
		game := &match.Game[*board]{Board: &board{Game: mastermind.Game{Mode: mastermind.Codemaker, Pegs: 3, Colors: colors, MaxGuesses: 10, Secret: mastermind.Code{1, 2, 3}}}}
		game.Seats = []match.Seat{{}, {Bot: matchv1.Level_LEVEL_PERFECT}}
		game.Turn = mastermind.BreakerSeat
		_, err := rules{pool}.BotMove(ctx, game)
		return err
	}
	suggest := func(ctx context.Context, colors int32) error {
		_, err := (&Service{lifecycle: lifecycle{rules: rules{pool}}}).Suggest(ctx, &mastermindv1.SuggestRequest{Pegs: new(int32(3)), Colors: &colors})
		return err
	}

	const booked, unbooked = 8, 4
	assert.NoError(t, moveBot(t.Context(), booked))
	assert.NoError(t, suggest(t.Context(), booked))
	brief := func() context.Context {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		t.Cleanup(cancel)
		return ctx
	}
	assert.ErrorIs(t, moveBot(brief(), unbooked), context.DeadlineExceeded)
	assert.ErrorIs(t, suggest(brief(), unbooked), context.DeadlineExceeded)
}
