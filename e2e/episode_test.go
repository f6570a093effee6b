package e2e

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

type (
	episodeStep    = *matchv1.EpisodeStep
	episodeOptions = matchv1.EpisodeOptions
)

// playEpisode returns every step, the start included. The agent gives up by returning "".
func playEpisode(t *testing.T, game gameclient.Client, settings string, options *episodeOptions, agent func(episodeStep) string) []episodeStep {
	t.Helper()
	episode, step, err := game.StartEpisode(t.Context(), createRequest(t, game, settings), options)
	require.NoError(t, err)
	defer episode.Close()
	steps := []episodeStep{step}
	for !step.GetDone() {
		move := agent(step)
		if move == "" {
			break
		}
		step = must(episode.Step(move))(t)
		steps = append(steps, step)
	}
	return steps
}

func randomAgent(seed uint64) func(episodeStep) string {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(step episodeStep) string {
		legal := step.GetObservation().GetLegalMoves()
		return legal[random.IntN(len(legal))]
	}
}

// scripted makes the given moves, and then gives up.
func scripted(moves ...string) func(episodeStep) string {
	return func(step episodeStep) string { return append(moves, "")[step.GetStepCount()] }
}

// repeatablyGradedGames are shortGames whose grades are the same on a stalled machine.
//
// Only Connect 4 grades against a clock, so it starts eight cells from the end, where the glance that comes
// before the timed search settles every position. Column 3 wins, 4 draws and 5 loses. From there on, a wrong
// move always has just one best alternative, since the solver's choice among equals depends on earlier searches.
func repeatablyGradedGames() map[catalog.Game]string {
	games := maps.Clone(shortGames)
	games[catalog.Connect4] = `"columns":5,"rows":4,"moves":[5,5,1,1,1,2,1,2,2,3,2,5],"bot":{"level":"LEVEL_BEGINNER"}`
	return games
}

// assertRewarded plays a graded episode of randomAgent(1) again without grades. Only the regrets may differ.
func assertRewarded(t *testing.T, game gameclient.Client, settings string, steps []episodeStep) {
	t.Helper()
	assert.Contains(t, steps[0].GetObservation().GetRules(), game.Title)
	assert.NotZero(t, steps[len(steps)-1].GetVerdict(), settings)

	bonus := map[matchv1.Verdict]float64{win: 1, draw: 0.5}
	plain := playEpisode(t, game, settings, &episodeOptions{OutcomeOnly: true}, randomAgent(1))
	require.Len(t, plain, len(steps))
	for i, step := range steps {
		assert.Equal(t, bonus[step.GetVerdict()]-step.GetGrade().GetRegret(), step.GetReward(), settings)
		assert.Equal(t, bonus[step.GetVerdict()], plain[i].GetReward(), settings)
		// With no grade to know of, the oracle can have put nothing into this observation.
		assert.Equal(t, plain[i].GetObservation().String(), step.GetObservation().String(), settings)
	}
}

func TestASeedFixesAnEpisodeAndEachStepIsRewarded(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	for kind, alone := range repeatablyGradedGames() {
		variants := []string{alone}
		if kind == catalog.Mastermind || kind == catalog.Memory {
			variants = append(variants, alone+`,"bot":{"movesFirst":true}`)
		}
		if kind == catalog.Mastermind {
			variants = append(variants, alone+`,"mode":"MODE_CODEMAKER"`)
		}
		for _, settings := range variants {
			game, settings := gameclient.Client{Game: kind, Conn: sys.Conn}, settings+`,"seed":3`
			steps := playEpisode(t, game, settings, nil, randomAgent(1))
			assert.Equal(t, fmt.Sprint(steps), fmt.Sprint(playEpisode(t, game, settings, nil, randomAgent(1))), settings)
			assertRewarded(t, game, settings, steps)
			for _, step := range steps[1:] {
				assert.NotEmpty(t, step.GetGrade().GetBestMove(), settings)
			}
		}
	}
}

// This game is too long for its grades to be sure of repeating, but all else in it must.
func TestASeedFixesAConnect4EpisodeFromItsOpening(t *testing.T) {
	t.Parallel()
	game := gameclient.Client{Game: catalog.Connect4, Conn: systemtest.Start(t).Conn}
	settings := shortGames[catalog.Connect4] + `,"seed":3`
	assertRewarded(t, game, settings, playEpisode(t, game, settings, nil, randomAgent(1)))
}

func TestFollowingTheBestMovesHasNoRegret(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	for kind, settings := range repeatablyGradedGames() {
		game, settings := gameclient.Client{Game: kind, Conn: sys.Conn}, settings+`,"seed":5`
		// A seed repeats the episode, so each run can try one move more to learn the best one there.
		var best []string
		steps := playEpisode(t, game, settings, nil, scripted())
		for !steps[len(steps)-1].GetDone() {
			tried := playEpisode(t, game, settings, nil, scripted(append(best, randomAgent(2)(steps[len(steps)-1]))...))
			best = append(best, tried[len(tried)-1].GetGrade().GetBestMove())
			require.NotContains(t, best, "", "%s has no best move, so the script would never reach the end", kind.Name)
			steps = playEpisode(t, game, settings, nil, scripted(best...))
			require.Zero(t, steps[len(steps)-1].GetGrade().GetRegret(), "%s %v", kind.Name, best)
		}
		assert.NotEqual(t, loss, steps[len(steps)-1].GetVerdict(), kind.Name)
	}
}

func TestEveryEpisodeEnds(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	for _, kind := range catalog.Games {
		game := gameclient.Client{Game: kind, Conn: sys.Conn}
		odd := []string{"pass", "-1", "99", "1 or 2 or", "r0c0", "undo", "'; --\"<b>%s\n\u202e🎲", strings.Repeat("9", 4000), " ", strings.Repeat("[", 32768)}
		steps := playEpisode(t, game, `"seed":1`, nil, scripted(odd...))
		require.Len(t, steps, 11)
		for _, step := range steps[1:] {
			assert.Equal(t, -1.0, step.GetReward())
			assert.NotEmpty(t, step.GetIllegalReason())
			assert.Regexp(t, `^Illegal move: .{1,200}\n`, step.GetObservation().GetText())
		}
		assert.True(t, steps[10].GetTruncated())
		assert.Equal(t, loss, steps[10].GetVerdict())
	}
	steps := playEpisode(t, gameclient.Client{Game: catalog.Memory, Conn: sys.Conn}, "", &episodeOptions{MaxSteps: 7}, randomAgent(1))
	require.Len(t, steps, 8)
	assert.True(t, steps[7].GetTruncated())
}

func TestAnEpisodeTellsNoSecret(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	seen := func(kind catalog.Game, settings string, twin secretTwin, moves ...string) (all []string) {
		game := gameclient.Client{Game: kind, Conn: sys.Conn}
		for _, step := range playEpisode(t, game, fmt.Sprintf(`%s,"seed":%d`, settings, twin.seed), &episodeOptions{OutcomeOnly: true}, scripted(moves...)) {
			all = append(all, step.String())
		}
		return all
	}
	codeTwin, deckTwin := codeTwins(0), deckTwins(3)
	assert.Equal(t, seen(catalog.Mastermind, largestCode, codeTwin[0], "01234567", "x"), seen(catalog.Mastermind, largestCode, codeTwin[1], "01234567", "x"))
	const easy = `"preset":"PRESET_EASY"`
	assert.Equal(t, seen(catalog.Memory, easy, deckTwin[0], "0", "1", "2", "2"), seen(catalog.Memory, easy, deckTwin[1], "0", "1", "2", "2"))
	assert.NotEqual(t, seen(catalog.Memory, easy, deckTwin[0], "3"), seen(catalog.Memory, easy, deckTwin[1], "3"), "the twins do differ")
}

// shownPosition reads the board of an observation in which a seat is to move.
func shownPosition(t *testing.T, step episodeStep, size connect4.Size) connect4.Position {
	rows := strings.Split(strings.ReplaceAll(step.GetObservation().GetText(), " ", ""), "\n")[1 : 1+size.Rows]
	_, moves, err := connect4.ParseGrid(rows)
	require.NoError(t, err)
	return must(connect4.Replay(size, moves))(t)
}

func TestSeedsGiveDifferentGames(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	distinct := func(kind catalog.Game, settings string, moves ...string) (starts []episodeStep) {
		games := map[string]bool{}
		for seed := range 200 {
			steps := playEpisode(t, gameclient.Client{Game: kind, Conn: sys.Conn}, fmt.Sprintf(`%s,"seed":%d`, settings, seed), &episodeOptions{OutcomeOnly: true}, scripted(moves...))
			games[fmt.Sprint(steps)], starts = true, append(starts, steps[0])
		}
		assert.GreaterOrEqual(t, len(games), 190, "%s %s", kind.Name, settings)
		return starts
	}
	// These differ by their deal or their opening, before any bot has moved, and so against every level.
	distinct(catalog.Sudoku, `"difficulty":"DIFFICULTY_EASY"`)
	distinct(catalog.Mastermind, `"maxGuesses":1,"bot":{"level":"LEVEL_PERFECT"}`, "0123")
	distinct(catalog.Memory, `"preset":"PRESET_MEDIUM"`, "0", "1", "2", "3")
	for _, first := range []string{"false", "true"} {
		for _, start := range distinct(catalog.Connect4, `"bot":{"level":"LEVEL_PERFECT","movesFirst":`+first+`}`) {
			score, known := book.Default().Score(shownPosition(t, start, connect4.Standard))
			assert.True(t, known && score >= 0, "the agent is lost in\n%s", start.GetObservation().GetText())
		}
	}
}

// bruteScore is the mover's score by plain minimax.
func bruteScore(position connect4.Position, known map[connect4.Position]int) int {
	if position.Winner() != connect4.None {
		return -(position.Size().Cells() + 2 - position.Stones()) / 2
	} else if score, ok := known[position]; ok || position.Over() {
		return score
	}
	best := math.MinInt
	for _, column := range position.OpenColumns() {
		best = max(best, -bruteScore(position.After(column), known))
	}
	known[position] = best
	return best
}

func TestConnect4RegretEqualsBruteForce(t *testing.T) {
	t.Parallel()
	game := gameclient.Client{Game: catalog.Connect4, Conn: systemtest.Start(t).Conn}
	known, regrets := map[connect4.Position]int{}, map[float64]bool{}
	for seed := range 60 {
		steps := playEpisode(t, game, fmt.Sprintf(`"columns":4,"rows":4,"bot":{"level":"LEVEL_BEGINNER"},"seed":%d`, seed), nil, randomAgent(uint64(seed)))
		for i, step := range steps[1:] {
			position := shownPosition(t, steps[i], connect4.Size{Columns: 4, Rows: 4})
			after := func(move string) int { return -bruteScore(position.After(must(strconv.Atoi(move))(t)), known) }
			best, played, grade := bruteScore(position, known), after(step.GetGrade().GetMove()), step.GetGrade()
			assert.True(t, i > 0 || best >= 0, "the opening is lost")
			if !grade.GetExact() {
				continue // the machine stalled past the search's time limit
			}
			assert.Equal(t, best, after(grade.GetBestMove()))
			if down := cmp.Compare(best, 0) - cmp.Compare(played, 0); down > 0 || best == played {
				assert.Equal(t, 0.5*float64(down), grade.GetRegret())
			} else {
				assert.True(t, grade.GetRegret() > 0 && grade.GetRegret() < 0.1, "%v", grade)
			}
			regrets[grade.GetRegret()] = true
		}
	}
	assert.True(t, regrets[0] && regrets[0.5] && regrets[1], "the games should meet every step down: %v", regrets)
}

func TestEpisodesAreRefusedAndClosedAsTheManualSays(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t, func(s *system.Settings) { s.Episodes.Open, s.RequireToken = 1, true })
	game, ann := gameclient.Client{Game: catalog.Memory, Conn: sys.Conn}, guest(t, sys.Conn, "Ann")
	start := func(ctx context.Context, settings string) (*gameclient.Episode, error) {
		episode, _, err := game.StartEpisode(ctx, createRequest(t, game, settings), nil)
		return episode, err
	}
	assertRefused(t, failure(start(t.Context(), "")), codes.Unauthenticated, "TOKEN_REQUIRED")
	playOnly := must(playersv1.NewPlayersServiceClient(sys.Conn).CreateToken(client.AsPlayer(backend(t, sys, "site"), "reader"),
		&playersv1.CreateTokenRequest{Scopes: []playersv1.Scope{playersv1.Scope_SCOPE_PLAY}}))(t)
	assertRefused(t, failure(start(client.AsBearer(t.Context(), playOnly.GetToken()), "")), codes.PermissionDenied, "SCOPE_REQUIRED")
	assertRefused(t, failure(start(ann, `"daily":"today"`)), codes.InvalidArgument, "NOT_FOR_EPISODES")
	assertRefused(t, failure(start(ann, `"match":{}`)), codes.InvalidArgument, "NOT_FOR_EPISODES")
	stream := must(tableOn(t, sys.Conn).PlayEpisode(ann))(t)
	require.NoError(t, stream.Send(&memoryv1.PlayEpisodeRequest{Action: &memoryv1.PlayEpisodeRequest_Move{Move: "0"}}))
	assertRefused(t, failure(stream.Recv()), codes.InvalidArgument, "EPISODE_OUT_OF_ORDER")

	only := must(start(ann, ""))(t)
	assertRefused(t, failure(start(ann, "")), codes.ResourceExhausted, "TOO_MANY_EPISODES")
	only.Close()
	must(start(ann, ""))(t)
	assert.Empty(t, tableOn(t, sys.Conn).list(ann, &memoryv1.ListGamesRequest{}), "an episode is stored nowhere")

	hasty := systemtest.Start(t, func(s *system.Settings) { s.Episodes.Idle = 50 * time.Millisecond })
	assertRefused(t, failure(must(tableOn(t, hasty.Conn).PlayEpisode(t.Context()))(t).Recv()), codes.DeadlineExceeded, "EPISODE_IDLE")
}
