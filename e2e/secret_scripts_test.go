package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/play"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// A secretScript plays twin 0 or 1 of a game, short of its end, and returns the seed that it chose, or 0.
type secretScript struct {
	game secretGame
	play func(w *walk, twin int) (seed int64)
	// knower is the witness to whom the rules show a secret.
	knower string
	// unlike marks games that differ in plain sight, and so can only be searched.
	unlike bool
}

type secretGame struct {
	service  protoreflect.ServiceDescriptor
	attempts map[string][]string
}

var (
	secretMastermind = secretGame{mastermindv1.File_parlor_mastermind_v1_service_proto.Services().Get(0), map[string][]string{
		"Guess": {`"code":[0,0,0,0,0,0,0,12]`}, "SetSecret": {`"code":[0]`}, "PlayGame": {`"move":"0000000z"`},
	}}
	secretMemory   = secretGame{memoryv1.File_parlor_memory_v1_service_proto.Services().Get(0), map[string][]string{"Flip": {`"index":99`}, "PlayGame": {`"move":"1 or 2"`}}}
	secretConnect4 = secretGame{connect4v1.File_parlor_connect4_v1_service_proto.Services().Get(0), map[string][]string{"Drop": {`"column":12`}}}
	secretSudoku   = secretGame{sudokuv1.File_parlor_sudoku_v1_service_proto.Services().Get(0), map[string][]string{
		"Place": {`"index":0,"digit":1,"expectedVersion":999`},
	}}
)

const (
	firstTwinSeed = 7_391_046_285_000_000

	secretAlone  = `"match":{"spectatorsAllowed":true}`
	secretForTwo = `"match":{"spectatorsAllowed":true,"hintsAllowed":true,"seats":[{"me":true},{"user":"bob"}]}`
	secretSeek   = `"match":{"spectatorsAllowed":true,"seats":[{"me":true},{"anyone":true}]}`
	secretDaily  = `"daily":"today"`
	largestCode  = `"pegs":8,"colors":12`
	// twinGuess gets the same feedback in both of codeTwins.
	twinGuess = `"code":[0,1,2,3,4,5,6,7]`
)

var secretScripts = map[string]secretScript{
	"mastermind alone": {game: secretMastermind, play: func(w *walk, twin int) int64 {
		seed := codeTwins(1)[twin].seed
		w.playUnseen(w.ann, "CreateGame", `%s,%s,"seed":%d`, largestCode, secretAlone, seed)
		w.play(w.ann, "Guess", twinGuess)
		w.play(w.ann, "Hint", "")
		return seed
	}},
	"mastermind duel": {game: secretMastermind, knower: "ann", play: func(w *walk, twin int) int64 {
		seed := codeTwins(0)[twin].seed
		w.play(w.ann, "CreateGame", `%s,%s,"seed":%d`, largestCode, secretForTwo, seed)
		w.playUnseen(w.bob, "JoinGame", "")
		w.playUnseen(w.ann, "Hint", "")
		w.play(w.ann, "Guess", twinGuess)
		w.play(w.bob, "Guess", twinGuess)
		return seed
	}},
	"mastermind codemaker": {game: secretMastermind, knower: "ann", play: func(w *walk, twin int) int64 {
		w.playUnseen(w.ann, "CreateGame", `%s,%s,"mode":"MODE_CODEMAKER"`, largestCode, secretForTwo)
		w.playUnseen(w.bob, "JoinGame", "")
		w.play(w.ann, "SetSecret", `"code":%s`, jsonOf(codeTwins(0)[twin].secret))
		w.play(w.bob, "Guess", twinGuess)
		return 0
	}},
	"mastermind against a bot's code": {game: secretMastermind, play: func(w *walk, twin int) int64 {
		seed := codeTwins(0)[twin].seed
		w.play(w.ann, "CreateGame", `%s,"mode":"MODE_CODEMAKER","bot":{"movesFirst":true},"seed":%d`, largestCode, seed)
		return seed
	}},
	"mastermind daily": {game: secretMastermind, play: openDaily},

	"memory alone": {game: secretMemory, play: func(w *walk, twin int) int64 {
		// Cards 0 and 1 are a miss, and differ between the twins: once down again, they are in no view.
		seed := deckTwins(0)[twin].seed
		w.play(w.ann, "CreateGame", `"preset":"PRESET_EASY",%s,"seed":%d`, secretAlone, seed)
		w.playUnseen(w.ann, "Flip", `"index":0`)
		w.playUnseen(w.ann, "Flip", `"index":1`)
		w.clock.skip(time.Second)
		for _, who := range w.witnesses {
			who.streams = nil // they have sent the open cards, rightly
		}
		w.look()
		return seed
	}},
	"memory for two": {game: secretMemory, play: func(w *walk, twin int) int64 {
		seed := deckTwins(3)[twin].seed
		w.play(w.ann, "CreateGame", `"preset":"PRESET_EASY",%s,"seed":%d`, secretForTwo, seed)
		w.playUnseen(w.bob, "JoinGame", "")
		w.playUnseen(w.ann, "Flip", `"index":0`)
		w.play(w.ann, "Flip", `"index":1`)
		w.clock.skip(time.Second)
		w.play(w.bob, "Flip", `"index":2`)
		w.ask(w.bob, w.service.Methods().ByName("Hint"), "") // refused, as no pair has been seen
		return seed
	}},
	"memory with anyone": {game: secretMemory, play: func(w *walk, twin int) int64 {
		seed := deckTwins(3)[twin].seed
		w.play(w.ann, "CreateGame", `"preset":"PRESET_EASY",%s,"seed":%d`, secretSeek, seed)
		w.play(w.bob, "CreateGame", `"preset":"PRESET_EASY",%s,"seed":%d`, secretSeek, seed)
		return seed
	}},
	"memory daily": {game: secretMemory, play: openDaily},

	"sudoku": {game: secretSudoku, play: func(w *walk, twin int) int64 {
		// One twin enters a right digit, and the other a wrong one that repeats none.
		seed := firstTwinSeed + int64(twin)
		w.playUnseen(w.ann, "CreateGame", `"difficulty":"DIFFICULTY_EASY",%s,"seed":%d`, secretAlone, seed)
		cell, digits := undecidedCell(w.t, w.game.Problem)
		entered := slices.Clone(w.game.Problem)
		entered[cell] = digits[twin]
		maskPuzzle(w)
		w.mask(jsonOf(entered), "entered")
		maskText(w, entered)
		w.look()
		w.play(w.ann, "Place", `"index":%d,"digit":%d`, cell, digits[twin])
		return seed
	}},
	"sudoku daily": {game: secretSudoku, play: func(w *walk, twin int) int64 {
		defer maskPuzzle(w)
		return openDaily(w, twin)
	}},

	"connect4 for two": {game: secretConnect4, play: func(w *walk, twin int) int64 {
		seed := firstTwinSeed + int64(twin)
		w.play(w.ann, "CreateGame", `%s,"seed":%d`, secretForTwo, seed)
		w.playUnseen(w.bob, "JoinGame", "")
		w.play(w.ann, "Drop", `"column":4`)
		return seed
	}},
	"connect4 tomorrow": {game: secretConnect4, play: func(w *walk, _ int) int64 {
		w.pryIntoTomorrow()
		w.play(w.ann, "CreateGame", "")
		return 0
	}},
	"connect4 against a bot": {game: secretConnect4, unlike: true, play: func(w *walk, twin int) int64 {
		seed := firstTwinSeed + int64(twin)
		w.play(w.ann, "CreateGame", `%s,"bot":{"level":"LEVEL_BEGINNER","movesFirst":true},"seed":%d`, secretAlone, seed)
		return seed
	}},
}

// openDaily needs no twin seeds, since each realm has its own puzzle.
func openDaily(w *walk, _ int) int64 {
	w.pryIntoTomorrow()
	w.play(w.ann, "CreateGame", secretDaily)
	return 0
}

func maskPuzzle(w *walk) {
	w.mask(jsonOf(w.game.Problem), "problem")
	w.mask(`"rating":`+string(w.game.Rating), "rating")
	maskText(w, w.game.Problem)
}

// maskText masks a Sudoku in text, as it follows from the givens and the player's grid with no answer at hand.
func maskText(w *walk, grid []int) {
	game := must(play.Replay(must(sudoku.FromDigits("problem", w.game.Problem))(w.t), sudoku.Grid{}, nil))(w.t)
	for cell, digit := range grid {
		if digit != w.game.Problem[cell] {
			require.NoError(w.t, game.Place(cell, digit))
		}
	}
	w.mask(strings.TrimSuffix(jsonOf(game.Text(0)), `"`), "text")
	w.mask(jsonOf(game.Compact(0)), "compact")
	w.mask(jsonOf(game.LegalMoves()), "legal moves")
}

type secretTwin struct {
	seed   int64
	secret []int
}

// findTwins returns two seeds whose secrets agree in their first places, and in no other.
func findTwins(shown int, deal func(chance.Seed) []int, suits func([]int) bool) [2]secretTwin {
	var found []secretTwin
	for seed := int64(firstTwinSeed); ; seed++ {
		next := secretTwin{seed, deal(chance.FromInt(seed))}
		if !suits(next.secret) {
			continue
		}
		for _, earlier := range found {
			place := 0
			for place < len(next.secret) && (next.secret[place] == earlier.secret[place]) == (place < shown) {
				place++
			}
			if place == len(next.secret) {
				return [2]secretTwin{earlier, next}
			}
		}
		found = append(found, next)
	}
}

func codeTwins(shown int) [2]secretTwin {
	deal := func(seed chance.Seed) []int {
		return mastermind.Shape{Pegs: 8, Colors: 12}.RandomCode(seed.Derive("secret", 0).Rand())
	}
	return findTwins(shown, deal, func(code []int) bool {
		return mastermind.Judge(code, mastermind.Code{0, 1, 2, 3, 4, 5, 6, 7}) == mastermind.Feedback{Exact: 1, Partial: 3}
	})
}

func deckTwins(shown int) [2]secretTwin {
	deal := func(seed chance.Seed) []int { return memory.Deal(memory.Size{Rows: 4, Columns: 4}, seed.Rand()) }
	return findTwins(shown, deal, func(deck []int) bool { return deck[0] != deck[1] && deck[0] != deck[2] && deck[1] != deck[2] })
}

func answerOf[Digit int | int32](t *testing.T, problem []Digit) sudoku.Grid {
	return must(solver.Answer(must(sudoku.FromDigits("problem", problem))(t)))(t)
}

// undecidedCell returns an empty cell, its right digit, and a wrong one that no given rules out.
func undecidedCell(t *testing.T, problem []int) (cell int, digits [2]int) {
	for cell, right := range answerOf(t, problem).Digits() {
		for wrong := 1; wrong <= 9 && problem[cell] == 0; wrong++ {
			seen := wrong == int(right)
			for other, given := range problem {
				seen = seen || given == wrong && sudoku.Sees(cell, other)
			}
			if !seen {
				return cell, [2]int{int(right), wrong}
			}
		}
	}
	t.Fatal("every empty cell has one candidate")
	return 0, digits
}
