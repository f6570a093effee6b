package connect4ai

import (
	"context"
	"net"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/slots"
	pb "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

type replica struct {
	pb.Connect4AIServiceClient

	service *Service
	metrics *prometheus.Registry
}

func start(t *testing.T) replica {
	t.Helper()
	metrics := prometheus.NewRegistry()
	service := New(Config{TableBytes: 1 << 20, Slots: slots.New(1), Metrics: metrics})
	server := rpc.NewServer(rpc.Config{})
	pb.RegisterConnect4AIServiceServer(server, service)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	go server.Serve(listener) //nolint:errcheck // the calls fail if it does
	t.Cleanup(func() { server.Stop(0) })

	conn, err := client.Dial(listener.Addr().String())
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	return replica{pb.NewConnect4AIServiceClient(conn), service, metrics}
}

func columns(digits string) []int32 {
	moves := make([]int32, len(digits))
	for i, digit := range digits {
		moves[i] = digit - '0'
	}
	return moves
}

var (
	four, eleven = new(int32(4)), new(int32(11))
	briefly      = durationpb.New(30 * time.Millisecond)
)

func TestAnalyzeScoresEveryOpenColumnInNumbersAndWords(t *testing.T) {
	ai := start(t)
	reply, err := ai.Analyze(t.Context(), &pb.AnalyzeRequest{Columns: four, Moves: columns("121212"), WholeLine: true})
	require.NoError(t, err)
	assert.True(t, reply.GetExact())
	assert.Equal(t, []int32{1}, reply.GetBestLine())
	require.Len(t, reply.GetEvaluations(), 4)
	for i, want := range []*pb.Evaluation{
		{Column: 1, Score: new(int32(5)), Prospect: pb.Prospect_PROSPECT_WIN, MovesToEnd: 1, Summary: "win in 1 move"},
		{Column: 2, Score: new(int32(0)), Prospect: pb.Prospect_PROSPECT_DRAW, Summary: "draw"},
		{Column: 3, Score: new(int32(-5)), Prospect: pb.Prospect_PROSPECT_LOSS, MovesToEnd: 1, Summary: "loss in 1 move"},
	} {
		want.Exact, want.MinScore, want.MaxScore = true, want.GetScore(), want.GetScore()
		assert.True(t, proto.Equal(want, reply.GetEvaluations()[i]), reply.GetEvaluations()[i])
	}

	byGrid, err := ai.Analyze(t.Context(), &pb.AnalyzeRequest{Grid: []string{"....", "BR..", "BR..", "BR.."}})
	require.NoError(t, err)
	assert.True(t, proto.Equal(reply, byGrid))
}

func TestAtTheTimeLimitThereAreBoundsAndNoScore(t *testing.T) {
	ai := start(t)
	reply, err := ai.Analyze(t.Context(), &pb.AnalyzeRequest{Columns: eleven, TimeLimit: briefly})
	require.NoError(t, err)
	assert.False(t, reply.GetExact())
	assert.Empty(t, reply.GetBestLine())
	require.Len(t, reply.GetEvaluations(), 11)
	for _, e := range reply.GetEvaluations() {
		assert.False(t, e.GetExact())
		assert.Nil(t, e.Score)
		assert.Less(t, e.GetMinScore(), e.GetMaxScore())
		assert.Equal(t, "not known", e.GetSummary())
	}

	families, err := ai.metrics.Gather()
	require.NoError(t, err)
	require.Len(t, families, 2)
	for _, family := range families {
		assert.Positive(t, family.GetMetric()[0].GetCounter().GetValue(), family.GetName())
	}
}

func TestBadPositionsAreRefusedByMoveOrCell(t *testing.T) {
	ai := start(t)
	empty := []string{"....", "....", "....", "...."}
	for _, tc := range []struct {
		request         *pb.AnalyzeRequest
		reason, message string
	}{
		{&pb.AnalyzeRequest{Columns: eleven, Rows: eleven}, "SIZE_OUT_OF_RANGE", "4 to 10 rows, not 11"},
		{&pb.AnalyzeRequest{Moves: columns("4444444")}, "COLUMN_FULL", "move 7 is illegal: column 4 is full"},
		{&pb.AnalyzeRequest{Moves: []int32{4, -1}}, "COLUMN_OUT_OF_RANGE", "move 2 is illegal"},
		{&pb.AnalyzeRequest{Moves: columns("1212121")}, "POSITION_FINISHED", "after move 7"},
		{&pb.AnalyzeRequest{Grid: []string{"....", "....", "B...", "...."}}, "POSITION_IMPOSSIBLE", "column 1, row 2"},
		{&pb.AnalyzeRequest{Grid: empty, Moves: columns("1")}, "CONFLICTING_FIELDS", "not as both"},
		{&pb.AnalyzeRequest{Grid: empty, Columns: eleven}, "CONFLICTING_FIELDS", "4 columns, not 11"},
		{&pb.AnalyzeRequest{Grid: empty, Rows: eleven}, "CONFLICTING_FIELDS", "4 rows, not 11"},
	} {
		_, err := ai.Analyze(t.Context(), tc.request)
		require.ErrorContains(t, err, tc.message)
		assert.Equal(t, codes.InvalidArgument, status.Code(err))
		assert.Equal(t, tc.reason, client.Reason(err))
	}
}

func TestALongSearchNeedsAToken(t *testing.T) {
	_, err := start(t).Analyze(t.Context(), &pb.AnalyzeRequest{TimeLimit: durationpb.New(3 * time.Second)})
	require.ErrorContains(t, err, "token")
}

func TestEachItemOfABatchHasItsOwnStatus(t *testing.T) {
	reply, err := start(t).BatchAnalyze(t.Context(), &pb.BatchAnalyzeRequest{Positions: []*pb.Position{
		{Columns: four, Moves: columns("1234")}, {Moves: columns("48")}, {Columns: new(int32(99))},
	}})
	require.NoError(t, err)
	results := reply.GetResults()
	require.Len(t, results, 3)
	assert.Nil(t, results[0].GetError())
	assert.True(t, results[0].GetAnalysis().GetExact())
	assert.Nil(t, results[1].GetAnalysis())
	assert.Contains(t, results[1].GetError().GetMessage(), "no column 8")
	assert.Equal(t, "SIZE_OUT_OF_RANGE", client.Reason(status.ErrorProto(results[2].GetError())))
}

func TestOnlyPerfectClaimsToBeExact(t *testing.T) {
	ai := start(t)
	for level := range matchv1.Level(len(matchv1.Level_name)) {
		request := &pb.ChooseMoveRequest{Columns: four, Moves: columns("23"), Level: level, Seed: new(int64(0))}
		reply, err := ai.ChooseMove(t.Context(), request)
		require.NoError(t, err)
		assert.Equal(t, level == matchv1.Level_LEVEL_PERFECT, reply.GetExact(), level)
		assert.Equal(t, reply.GetExact(), reply.GetEvaluation().GetExact(), level)
	}

	reply, err := ai.ChooseMove(t.Context(), &pb.ChooseMoveRequest{Columns: eleven, Level: matchv1.Level_LEVEL_PERFECT, TimeLimit: briefly})
	require.NoError(t, err)
	assert.False(t, reply.GetExact())
	assert.Nil(t, reply.GetEvaluation().Score)
}

func TestASeedRepeatsAChoice(t *testing.T) {
	ai := start(t)
	choose := func() (chosen []int32) {
		for seed := range int64(20) {
			reply, err := ai.ChooseMove(t.Context(), &pb.ChooseMoveRequest{Level: matchv1.Level_LEVEL_CLASSIC, Seed: &seed})
			require.NoError(t, err)
			chosen = append(chosen, reply.GetColumn())
		}
		return chosen
	}
	first := choose()
	assert.Equal(t, first, choose())
	assert.NotEqual(t, first[:10], first[10:])
}

func TestGradeMovesNamesTheMistakes(t *testing.T) {
	ai := start(t)
	reply, err := ai.GradeMoves(t.Context(), &pb.GradeMovesRequest{Columns: four, Moves: columns("12121232"), OpeningLength: 5})
	require.NoError(t, err)
	var got [][4]int32
	for _, grade := range reply.GetGrades() {
		assert.True(t, grade.GetExact())
		got = append(got, [4]int32{grade.GetMove(), grade.GetSeat(), int32(grade.GetQuality()), grade.GetBestColumn()})
	}
	assert.Equal(t, [][4]int32{
		{6, 1, int32(pb.Quality_QUALITY_THREW_AWAY_DRAW), 1},
		{7, 0, int32(pb.Quality_QUALITY_THREW_AWAY_WIN), 1},
		{8, 1, int32(pb.Quality_QUALITY_BEST), 2},
	}, got)

	_, err = ai.GradeMoves(t.Context(), &pb.GradeMovesRequest{Moves: columns("44"), OpeningLength: 3})
	assert.Equal(t, "OPENING_TOO_LONG", client.Reason(err))
	_, err = ai.GradeMoves(t.Context(), &pb.GradeMovesRequest{Moves: columns("49"), OpeningLength: 1})
	require.ErrorContains(t, err, "move 2 is illegal")
}

func TestABusyReplicaRefusesSearchesAndStillGivesQuickAnswers(t *testing.T) {
	service := start(t).service
	slot, err := service.slots.Acquire(t.Context(), slots.Move)
	require.NoError(t, err)
	defer slot.Release()

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const moreThanTheQueueHolds = 20
	failures := make(chan error, moreThanTheQueueHolds)
	for range moreThanTheQueueHolds {
		go func() {
			_, err := service.Analyze(ctx, &pb.AnalyzeRequest{Columns: eleven})
			failures <- err
		}()
	}
	assert.Equal(t, refusal.ReasonOverloaded, refusal.Reason(<-failures))

	move, err := service.ChooseMove(ctx, &pb.ChooseMoveRequest{Moves: columns("121212"), Level: matchv1.Level_LEVEL_PERFECT})
	require.NoError(t, err)
	assert.EqualValues(t, 1, move.GetColumn())

	opening, err := service.Analyze(ctx, &pb.AnalyzeRequest{})
	require.NoError(t, err, "the book needs no core")
	var scores []int32
	for _, e := range opening.GetEvaluations() {
		scores = append(scores, e.GetScore())
	}
	assert.Equal(t, []int32{-2, -1, 0, 1, 0, -1, -2}, scores)
}

func TestACancelledSearchGivesItsCoreBack(t *testing.T) {
	service := start(t).service
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := service.Analyze(ctx, &pb.AnalyzeRequest{Columns: eleven})
	require.ErrorIs(t, err, context.DeadlineExceeded)

	_, giveBack, idle := service.slots.Borrow()
	require.True(t, idle)
	giveBack()
}
