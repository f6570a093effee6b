package breaker

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
)

func playOut(t *testing.T, settings mastermind.Settings, seed int, seats ...engine.Level) []mastermind.Row {
	t.Helper()
	rows, err := PlayOut(t.Context(), settings, chance.FromInt(int64(seed)), seats...)
	require.NoError(t, err)
	return rows
}

func guessesOf(rows []mastermind.Row) (guesses string) {
	for _, row := range rows {
		guesses += row.Guess.String() + " "
	}
	return guesses
}

func TestSeededBotsRepeatThemselves(t *testing.T) {
	for level, want := range map[engine.Level]string{
		engine.Beginner: "2176 3625 0620 3222 4667 5566 6650 6645 6615 ",
		engine.Classic:  "2176 3625 0620 3227 1665 6615 ",
		engine.Medium:   "2176 3625 7605 1655 4615 6615 ",
		engine.Hard:     "7574 0015 0253 1665 6615 ",
		engine.Perfect:  "7452 4001 1373 0236 5165 6615 ",
	} {
		assert.Equal(t, want, guessesOf(playOut(t, mastermind.Medium, 7, level)))
	}
	large := mastermind.Settings{Shape: mastermind.Shape{Pegs: 6, Colors: 9}, MaxGuesses: 12}
	assert.Equal(t, "504816 423075 012183 830367 137438 675731 355308 358330 ", guessesOf(playOut(t, large, 7, engine.Hard)))
}

func TestEachLevelNeedsFewerGuessesThanTheOneBelow(t *testing.T) {
	if testing.Short() {
		t.Skip("plays thousands of games")
	}
	var totals [engine.Perfect + 1]int
	for level := engine.Beginner; level <= engine.Perfect; level++ {
		for seed := range 1500 {
			totals[level] += len(playOut(t, mastermind.Easy, seed, level))
		}
		if level > engine.Beginner {
			assert.Less(t, totals[level], totals[level-1], "level %d", level)
		}
	}
}

func TestThePerfectBotWinsMostDuels(t *testing.T) {
	if testing.Short() {
		t.Skip("plays hundreds of games")
	}
	wins := 0
	for seed := range 500 {
		seats := []engine.Level{engine.Classic, engine.Classic}
		seats[seed%2] = engine.Perfect
		if rows := playOut(t, mastermind.Classic, seed, seats...); rows[len(rows)-1].Cracked() && (len(rows)-1)%2 == seed%2 {
			wins++
		}
	}
	assert.Greater(t, wins, 275)
}

func TestBotsMakeLegalNewGuessesOnEveryKindOfBoard(t *testing.T) {
	for _, shape := range []mastermind.Shape{
		{Pegs: 2, Colors: 2, NoDuplicates: true}, {Pegs: 2, Colors: 12}, {Pegs: 8, Colors: 2},
		{Pegs: 5, Colors: 5, NoDuplicates: true}, {Pegs: 5, Colors: 9},
	} {
		for level := engine.Beginner; level <= engine.Perfect; level++ {
			for _, seats := range [][]engine.Level{{level}, {level, level}} {
				rows, seen := playOut(t, mastermind.Settings{Shape: shape, MaxGuesses: 30}, 1, seats...), map[string]bool{}
				for _, row := range rows {
					require.NoError(t, shape.Check(row.Guess))
					seen[row.Guess.String()] = true
				}
				name := fmt.Sprint(shape, seats)
				assert.Len(t, seen, len(rows), name)
				assert.True(t, level == engine.Beginner || rows[len(rows)-1].Cracked(), name)
			}
		}
	}
}

func TestTheLastRowIsNotSpentOnAnImpossibleCode(t *testing.T) {
	rows := board(t, "0011 1 0, 0233 0 1, 2415 1 2") // here the best guess cannot be the secret
	for level := engine.Classic; level <= engine.Perfect; level++ {
		bot := Bot{Level: level, Settings: mastermind.Settings{Shape: mastermind.Classic.Shape, MaxGuesses: 4}}
		guess, err := bot.Guess(t.Context(), rows)
		require.NoError(t, err)
		assert.True(t, mastermind.Fits(guess, rows))
	}
}

func TestOnFiveRowsThePerfectBotOpensAsKnuthDoes(t *testing.T) {
	opening := playOut(t, mastermind.Settings{Shape: mastermind.Classic.Shape, MaxGuesses: 5}, 1, engine.Perfect)[0].Guess
	colors := map[int]int{}
	for _, color := range opening {
		colors[color]++
	}
	assert.Len(t, colors, 2)
}

func TestAHurriedBotDoesNotGuess(t *testing.T) {
	_, err := Bot{Level: engine.Perfect, Settings: mastermind.Hard}.Guess(expired(t), board(t, "01234 0 2"))
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}
