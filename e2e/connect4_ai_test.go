package e2e

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// smallTable spares each test's AI the cost of touching a table of the default size.
func smallTable(s *system.Settings) { s.TableMiB = 4 }

func TestConnect4BotsAnswerInTheSameCall(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ann := connect4Guest(t, conn)
		for level := matchv1.Level_LEVEL_BEGINNER; level <= matchv1.Level_LEVEL_HARD; level++ {
			req := &connect4v1.CreateGameRequest{Seed: new(int64(1)), Bot: &matchv1.Bot{Level: level}}
			game := ann.drop(ann.create(req), 4)
			require.Len(t, game.GetMoves(), 2, level)
			again := ann.drop(ann.create(req), 4)
			assert.Equal(t, ann.playLeftmost(game).GetMoves(), ann.playLeftmost(again).GetMoves(), level)
		}

		game := ann.create(&connect4v1.CreateGameRequest{
			Preset: connect4v1.Preset_PRESET_SMALL, Bot: &matchv1.Bot{Level: matchv1.Level_LEVEL_PERFECT, MovesFirst: true},
		})
		require.Len(t, game.GetMoves(), 1)
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(ann.playLeftmost(game).GetMatch()))

		game = ann.create(&connect4v1.CreateGameRequest{Bot: &matchv1.Bot{Level: matchv1.Level_LEVEL_PERFECT, MovesFirst: true}})
		assert.Equal(t, []int32{4}, game.GetMoves(), "the only first move that wins")
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(ann.playLeftmost(game).GetMatch()))
	}, smallTable)
}

func TestAConnect4GridOfXAndOMayNeedToBeToldWhoBegan(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ann := connect4Guest(t, conn)
		request := &connect4v1.CreateGameRequest{Grid: []string{"....", "....", "....", "XO.."}}
		assertRefused(t, failure(ann.CreateGame(ann.ctx, request)), codes.InvalidArgument, "GRID_AMBIGUOUS")
		request.FirstDisc = "O"
		assert.Equal(t, []int32{2, 1}, ann.create(request).GetMoves())
	})
}

func TestConnect4SetPositionIsHintedReviewedAndExported(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ann := connect4Guest(t, conn)
		game := ann.create(&connect4v1.CreateGameRequest{Grid: []string{"....", "B...", "BR..", "BR.."}})
		require.EqualValues(t, 5, game.GetOpeningLength())
		assert.EqualValues(t, 1, game.GetMatch().GetTurnSeat())
		review := &connect4v1.ReviewGameRequest{Id: game.GetId()}
		assertRefused(t, failure(ann.ReviewGame(ann.ctx, review)), codes.FailedPrecondition, "GAME_NOT_OVER")

		game = ann.drop(game, 2, 3)
		hinted := must(ann.Hint(ann.ctx, &connect4v1.HintRequest{Id: game.GetId()}))(t)
		assert.EqualValues(t, 2, hinted.GetHint().GetColumn())
		assert.True(t, hinted.GetHint().GetExact())
		assert.Equal(t, "win in 1 move", hinted.GetHint().GetEvaluation().GetSummary())
		game = ann.drop(game, 2)
		assert.Equal(t, [][2]int32{{0, 1}, {500 + 10*8 - 200, 2}}, connect4Standings(game))

		var qualities []connect4aiv1.Quality
		for _, grade := range must(ann.ReviewGame(ann.ctx, review))(t).GetReview().GetGrades() {
			assert.True(t, grade.GetExact())
			qualities = append(qualities, grade.GetQuality())
		}
		assert.Equal(t, []connect4aiv1.Quality{
			connect4aiv1.Quality_QUALITY_THREW_AWAY_DRAW, connect4aiv1.Quality_QUALITY_THREW_AWAY_WIN, connect4aiv1.Quality_QUALITY_BEST,
		}, qualities)

		replay := must(ann.ExportGame(ann.ctx, &connect4v1.ExportGameRequest{Id: game.GetId()}))(t).GetReplay()
		moves, opening := replay.GetMoves(), replay.GetOpeningLength()
		again := ann.create(&connect4v1.CreateGameRequest{Columns: new(int32(4)), Moves: moves[:opening]})
		assert.Equal(t, game.GetGrid(), ann.drop(again, moves[opening:]...).GetGrid())
	}, smallTable)
}

func TestConnect4DailyMustBeWonInTheStatedMoves(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ai := connect4aiv1.NewConnect4AIServiceClient(conn)
		ann, bob := connect4Guest(t, conn), connect4Guest(t, conn)
		today := &connect4v1.CreateGameRequest{Daily: "today"}
		solved, failed := ann.create(today), bob.create(today)
		require.Equal(t, solved.GetGrid(), failed.GetGrid())
		winIn := solved.GetWinIn()
		require.GreaterOrEqual(t, winIn, int32(4))
		best := func(game *connect4v1.Game) int32 {
			req := &connect4aiv1.ChooseMoveRequest{Moves: game.GetMoves(), Level: matchv1.Level_LEVEL_PERFECT}
			return must(ai.ChooseMove(t.Context(), req))(t).GetColumn()
		}

		for range winIn {
			solved = ann.drop(solved, best(solved))
		}
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(solved.GetMatch()))
		assert.Regexp(t, `^Parlor Connect 4 [\d-]+\nWin in \d: solved in \w+\n⚫+✅$`, solved.GetMatch().GetOutcome().GetShareText())

		// Only one first move wins in time.
		wrong := failed.GetLegalColumns()[0]
		if wrong == best(failed) {
			wrong = failed.GetLegalColumns()[1]
		}
		failed = bob.playLeftmost(bob.drop(failed, wrong))
		assert.Equal(t, []matchv1.Verdict{loss, win}, verdicts(failed.GetMatch()))
		assert.LessOrEqual(t, connect4Standings(failed)[0][1], winIn)
	}, newClock().install, smallTable)
}

func TestConnect4KeepsAMoveWhileTheAIIsAway(t *testing.T) {
	t.Parallel()
	ai := systemtest.StartPlan(t, system.Plan{Services: []system.Service{system.Connect4AI()}}, smallTable)
	games := systemtest.StartPlan(t, system.Plan{Services: []system.Service{system.Players(), system.Connect4()}}, func(s *system.Settings) {
		s.Data, *s.Addresses["connect4-ai"] = ai.Settings.Data, ai.GRPCAddress()
	})
	ann := connect4Player{connect4v1.NewConnect4ServiceClient(games.Conn), t, client.AsPlayer(backend(t, games, "club"), "ann")}
	game := ann.create(&connect4v1.CreateGameRequest{Bot: &matchv1.Bot{}})
	awaitMoves := func(game *connect4v1.Game, n int) {
		eventually(t, func() bool { return len(ann.get(game).GetMoves()) == n })
	}
	ann.drop(game, 4)
	awaitMoves(game, 2)

	require.NoError(t, ai.Stop())
	err := failure(ann.Hint(ann.ctx, &connect4v1.HintRequest{Id: game.GetId()}))
	assertRefused(t, err, codes.Unavailable, "SERVICE_UNAVAILABLE")
	game = ann.drop(game, 1)
	assert.Len(t, game.GetMoves(), 3)
	assert.EqualValues(t, 1, game.GetMatch().GetTurnSeat())
	assert.Zero(t, game.GetMatch().GetSeats()[0].GetHintCount())
	assertRefused(t, ann.tryDrop(game, 1), codes.FailedPrecondition, "NOT_YOUR_TURN")
	assert.Positive(t, ann.create(&connect4v1.CreateGameRequest{Daily: "today"}).GetWinIn())
	ai.Restart()
	awaitMoves(game, 4)

	require.NoError(t, ai.Stop())
	kept := ann.drop(game, 7).GetMoves()
	unopened := ann.create(&connect4v1.CreateGameRequest{Bot: &matchv1.Bot{MovesFirst: true}})
	games.Restart()
	assert.Equal(t, kept, ann.get(game).GetMoves())
	ai.Restart()
	awaitMoves(game, 6)
	awaitMoves(unopened, 1)
}

func TestGuaranteeHonest(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ai, ann := connect4aiv1.NewConnect4AIServiceClient(conn), connect4Guest(t, conn)
		wide, briefly := new(int32(11)), durationpb.New(20*time.Millisecond)

		solved := must(ai.Analyze(ann.ctx, &connect4aiv1.AnalyzeRequest{
			Moves: []int32{2, 2, 6, 7, 4, 4, 5, 1, 5, 3, 3, 7}, TimeLimit: durationpb.New(time.Minute),
		}))(t)
		assert.True(t, solved.GetExact())
		assert.EqualValues(t, 7, solved.GetEvaluations()[solved.GetBestLine()[0]-1].GetScore())
		assert.Len(t, solved.GetBestLine(), 17, "a score of 7 is a win with the 29th stone")

		unsolved := must(ai.Analyze(t.Context(), &connect4aiv1.AnalyzeRequest{Columns: wide, TimeLimit: briefly}))(t)
		require.Len(t, unsolved.GetEvaluations(), 11)
		for _, e := range unsolved.GetEvaluations() {
			assert.True(t, !e.GetExact() && e.Score == nil && e.GetMinScore() < e.GetMaxScore(), e)
		}
		guess := &connect4aiv1.ChooseMoveRequest{Columns: wide, Level: matchv1.Level_LEVEL_PERFECT, TimeLimit: briefly}
		assert.False(t, must(ai.ChooseMove(t.Context(), guess))(t).GetExact())

		game := ann.drop(ann.create(&connect4v1.CreateGameRequest{Columns: wide}), 1, 11, 1, 11, 1, 11, 1)
		review := &connect4v1.ReviewGameRequest{Id: game.GetId(), TimeLimit: briefly}
		grades := must(ann.ReviewGame(ann.ctx, review))(t).GetReview().GetGrades()
		require.Len(t, grades, 7)
		assert.False(t, grades[0].GetExact())
		assert.Equal(t, connect4aiv1.Quality_QUALITY_UNSPECIFIED, grades[0].GetQuality())
		assert.True(t, grades[6].GetExact())
	}, smallTable)
}

func TestConnect4AITakesPlainJSONWithoutAToken(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t, smallTable)
	for _, tc := range []struct{ verb, body, want string }{
		{"analyze", `{"columns": 4, "rows": 4, "moves": [1,2,1,2,1,2], "timeLimit": "2s"}`, `"column":1,"exact":true,"score":5,"minScore":5,"maxScore":5,`},
		{"chooseMove", `{"moves": [1,2,1,2,1], "level": "classic", "seed": 0}`, `{"column":1,`},
		{"batchAnalyze", `{"positions": [{"moves": [9]}, {"grid": ["....", "BR..", "BR..", "BR.."]}]}`, `"summary":"win in 1 move"`},
		{"gradeMoves", `{"columns": 4, "moves": [1,2,1,2,1,2,3], "openingLength": 6}`, `"quality":"QUALITY_THREW_AWAY_WIN"`},
	} {
		response := must(http.Post(sys.URL()+"/v1/connect4-ai:"+tc.verb, "application/json", strings.NewReader(tc.body)))(t) //nolint:bodyclose // below
		text := must(io.ReadAll(response.Body))(t)
		require.NoError(t, response.Body.Close())
		assert.Contains(t, strings.Join(strings.Fields(string(text)), ""), strings.ReplaceAll(tc.want, " ", ""), tc.verb)
	}
}
