package referee_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/refusal"
)

func TestReadFindsTheOneMoveOrRefuses(t *testing.T) {
	const ambiguous, unreadable = "MOVE_AMBIGUOUS", "MOVE_UNREADABLE"
	grid := answer.String()
	var drawn string
	for row := range 9 {
		drawn += strings.Join(strings.Split(grid[9*row:][:9], ""), " ") + " |\n"
	}
	for game, cases := range map[string]map[string]string{
		"connect4": {
			" 4\n":                                  "4",
			"I'll play column 4.":                   "4",
			"Column 4 blocks them. Good luck!":      "4",
			"Column 3 looks risky. I'll play **4**": "4",
			"Column 3 is risky.\n\n4":               "4",
			"3 loses, so my move is 4":              "4",
			"3 or 5? Final Answer: 4":               "4",
			"**Final answer:**\n4\nThat stops 3.":   "4",
			`Between 2 and 4: $\boxed{4}$`:          "4",
			"2 is bad <answer>\n4\n</answer>":       "4",
			"Rather than 3, [4]":                    "4",
			"[4]\nIt makes 3 in a row.":             "4",
			"<think>Final Answer: 3</think>4":       "4",
			"4, yes, 4":                             "4",
			"I play -1":                             "-1",
			"3 or 4":                                ambiguous,
			"3-4":                                   ambiguous,
			"3\n4":                                  ambiguous,
			"I could play 3. Or maybe 4.":           ambiguous,
			"I play 4 and not 3":                    unreadable,
			"I play 4. It makes 3 in a row.":        ambiguous,
			"Final Answer: 3 or 4":                  ambiguous,
			"Final Answer: 3\nFinal Answer: 4":      ambiguous,
			"[3] or [4]":                            ambiguous,
			"[3] is bad. I play 4.":                 ambiguous,
			"I can't play 4.":                       unreadable,
			"I like 4. Final Answer: the middle":    unreadable,
			"I play 3.5":                            unreadable,
			"no idea":                               unreadable,
			"":                                      unreadable,
		},
		"mastermind duel": {
			"0 1 2":                            "012",
			"With 12 codes left, I guess 012.": "012",
			"I try [0, 1, 2]":                  "012",
			"012 gave XO. Final Answer: 301":   "301",
			"012 or 301":                       ambiguous,
			"012 301":                          ambiguous,
			"I guess 0 1 2 3":                  unreadable,
			"0123":                             "WRONG_CODE_LENGTH",
			"I guess 019":                      "COLOR_OUT_OF_RANGE",
		},
		"memory": {"Card 3 showed 2. I flip card 0.": "0", "I flip 0 and 1": ambiguous},
		"sudoku": {
			"R1C1 = 1":                         "r1c1=1",
			"r9c9=8 is next. So r1c1=1.":       "r1c1=1",
			"Please undo.":                     "undo",
			"It is solved. " + grid + ".":      grid,
			"r1c1=1 gives it all:\n\n" + drawn: grid,
			"Final Answer:\n" + drawn:          grid,
			"r1c1=1\nr9c9=8":                   ambiguous,
			"I enter r1c1=10":                  unreadable,
			"Here: " + grid + "12":             unreadable,
		},
	} {
		for text, want := range cases {
			move, err := referee.Read(games[game](), text)
			got := refusal.Reason(err)
			if err == nil {
				got = move.String()
			}
			assert.Equal(t, want, got, "%s %q", game, text)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{"Final Answer: 4", "[0, 1, 2] or 301", "r1c1=1. undo", "</think>\xff", answer.String() + "."} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, deal := range games {
			game := deal()
			move, err := referee.Read(game, text)
			if err == nil {
				err = game.Apply(move)
			}
			assert.Equal(t, err == nil, refusal.Reason(err) == "", "%s: %v", name, err)
		}
	})
}
