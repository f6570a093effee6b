package referee_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/play"
	"github.com/parlor/parlor/internal/refusal"
)

var answer = sudoku.MustParse("123456789456789123789123456234567891567891234891234567345678912678912345912345678")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func smallMastermind(mode mastermind.Mode, secret mastermind.Code) *mastermind.Game {
	game := mastermind.NewGame(mastermind.Settings{Shape: mastermind.Shape{Pegs: 3, Colors: 4, NoDuplicates: true}, MaxGuesses: 6}, mode)
	game.Secret = secret
	return &game
}

func smallMemory(deck memory.Deck, seats int) memory.Board {
	return memory.Board{Game: must(memory.Replay(deck, seats, nil)), Size: memory.Size{Rows: 2, Columns: 3}}
}

func sudokuWithout(cells ...int) *play.Game {
	problem := answer
	for _, cell := range cells {
		problem[cell] = 0
	}
	return must(play.Replay(problem, answer, nil))
}

var games = map[string]func() referee.Game{
	"mastermind duel":      func() referee.Game { return smallMastermind(mastermind.Duel, mastermind.Code{2, 0, 1}) },
	"mastermind codemaker": func() referee.Game { return smallMastermind(mastermind.Codemaker, nil) },
	"memory":               func() referee.Game { return smallMemory(memory.Deck{1, 2, 3, 3, 1, 2}, 2) },
	"connect4":             func() referee.Game { return new(must(connect4.NewGame(connect4.Size{Columns: 5, Rows: 4}, nil))) },
	"sudoku":               func() referee.Game { return sudokuWithout(0, 80) },
}

func playText(game referee.Game, text string) error {
	move, err := game.ParseMove(text)
	if err != nil {
		return err
	}
	return game.Apply(move)
}

func TestRandomLegalMovesPlayEveryGameToItsEnd(t *testing.T) {
	for name, deal := range games {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(20) {
				game, random := deal(), rand.New(rand.NewPCG(seed, 0))
				var last string
				for !game.Status().Over {
					legal := game.LegalMoves()
					require.NotEmpty(t, legal)
					last = legal[random.IntN(len(legal))]
					require.Equal(t, last, must(game.ParseMove(last)).String())
					require.NoError(t, playText(game, last))
				}
				assert.Empty(t, game.LegalMoves())
				assert.Equal(t, "GAME_OVER", refusal.Reason(playText(game, last)))
			}
		})
	}
}

func TestARefusedMoveHasAReasonAndChangesNothing(t *testing.T) {
	for name, deal := range games {
		for _, text := range []string{"", "four", "-1", "99", "111", "r1c2=5", "r0c0=0", "undo", "9" + answer.String()[:80]} {
			game := deal()
			assert.NotEmpty(t, refusal.Reason(playText(game, text)), "%s %q", name, text)
			assert.Equal(t, deal(), game, "%s %q", name, text)
		}
	}
}

func TestTextTellsNoSecret(t *testing.T) {
	first, second := smallMastermind(mastermind.Codemaker, mastermind.Code{0, 1, 2}), smallMastermind(mastermind.Codemaker, mastermind.Code{3, 1, 2})
	for _, seat := range []int{mastermind.BreakerSeat, referee.Nobody} {
		assert.Equal(t, first.Text(seat)+first.Compact(seat), second.Text(seat)+second.Compact(seat))
	}
	assert.Contains(t, first.Text(mastermind.MakerSeat), "012")

	one, other := smallMemory(memory.Deck{1, 2, 3, 3, 1, 2}, 1), smallMemory(memory.Deck{1, 2, 1, 2, 3, 3}, 1)
	for _, pick := range []string{"0", "1"} {
		require.NoError(t, playText(one, pick))
		require.NoError(t, playText(other, pick))
		assert.Equal(t, one.Text(0)+one.Compact(0), other.Text(0)+other.Compact(0))
	}
	assert.Contains(t, one.Text(referee.Nobody), "card 0 showed 1 and card 1 showed 2")
}

func TestAWholeGridIsOneSudokuMove(t *testing.T) {
	game := sudokuWithout(0, 40, 80)
	require.NoError(t, playText(game, answer.String()))
	assert.Equal(t, referee.Status{Over: true, Winner: 0}, game.Status())
	assert.Len(t, game.Entries, 3)
}
