package fault_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store/storetest"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	"github.com/parlor/parlor/tests/fault"
)

// downtime outlasts the retries of client.Dial, so that players meet the fault.
const downtime = 200 * time.Millisecond

// A kind of fault breaks something, and mends it before it returns.
type kind struct {
	name  string
	cause func()
}

// A scene is a cluster with players in it, and the faults that can befall it.
type scene struct {
	t *testing.T
	*cluster
	workload *fault.Workload
	random   *rand.Rand
	// disk is nil where none can be mounted, and databases on SQLite.
	disk      *storetest.Disk
	databases *storetest.Pair

	freezes int
}

// awaitPlay returns once the players have made some more moves.
func (s *scene) awaitPlay() {
	goal := s.workload.Moves() + 40
	require.Eventually(s.t, func() bool { return s.workload.Moves() >= goal }, 2*time.Minute, 10*time.Millisecond, "play has stopped")
}

func (s *scene) anyProcess() *process { return s.processes[s.random.IntN(len(s.processes))] }

// freezeTime goes round some spans. One outlasts a replica's patience with its database, and one its claim on due work.
func (s *scene) freezeTime() time.Duration {
	spans := []time.Duration{time.Second, 5 * time.Second, downtime, 2 * time.Second, 11 * time.Second}
	s.freezes++
	return spans[(s.freezes-1)%len(spans)]
}

func (s *scene) commonKinds() []kind {
	kill := kind{"killed process", s.kill}
	kinds := []kind{kill, kill, kill, {"frozen process", s.freezeProcess}, {"greedy caller", s.beGreedy}}
	if s.disk != nil {
		kinds = append(kinds, kind{"full disk", s.fillDisk})
	}
	return kinds
}

func (s *scene) postgresKinds() []kind {
	return append(s.commonKinds(), kind{"crashed database", s.crashDatabase}, kind{"frozen database", s.freezeDatabase})
}

func (s *scene) kill() {
	p := s.anyProcess()
	p.child.Kill()
	time.Sleep(downtime)
	s.start(p)
}

func (s *scene) freezeProcess() {
	thaw := storetest.Freeze(s.t, strconv.Itoa(s.anyProcess().child.PID))
	time.Sleep(s.freezeTime())
	thaw()
}

func (s *scene) crashDatabase() {
	require.NoError(s.t, s.databases.Primary.Crash())
	require.NoError(s.t, s.databases.Primary.Start())
}

func (s *scene) freezeDatabase() {
	thaw := s.databases.Primary.Freeze(s.t)
	time.Sleep(s.freezeTime())
	thaw()
}

func (s *scene) fillDisk() {
	s.disk.Fill()
	time.Sleep(2 * time.Second)
	s.disk.Free()
	if s.databases != nil {
		// PostgreSQL exits if it cannot write its log, which may take it a moment.
		time.Sleep(time.Second)
		s.databases.Revive()
	}
}

// failOver loses the primary, by a crash or without a word, and promotes a standby that has every commit.
func (s *scene) failOver() {
	if s.random.IntN(2) == 0 {
		require.NoError(s.t, s.databases.Primary.Crash())
		s.databases.Promote()
	} else {
		thaw := s.databases.Primary.Freeze(s.t)
		s.databases.Promote()
		time.Sleep(s.freezeTime())
		thaw()
	}
	s.databases.RebuildStandby()
}

// failOverBehind promotes a standby that has missed the last moves.
func (s *scene) failOverBehind() {
	endRisk := s.workload.BeginRisk()
	s.databases.AwaitStandby()
	require.NoError(s.t, s.databases.Standby.Crash())
	s.awaitPlay()
	require.NoError(s.t, s.databases.Primary.Crash())
	endRisk()
	require.NoError(s.t, s.databases.Standby.Start())
	s.databases.Promote()
	s.databases.RebuildStandby()
}

// beGreedy lets one guest ask for more of the longest analyses than there are cores, and send oversized
// lists, until everybody else has played on.
func (s *scene) beGreedy() {
	ctx, stop := context.WithCancel(s.t.Context())
	var calls sync.WaitGroup
	defer calls.Wait()
	defer stop()
	var guest *playersv1.CreateGuestResponse
	require.Eventually(s.t, func() bool {
		guest, _ = playersv1.NewPlayersServiceClient(s.cluster).CreateGuest(ctx, &playersv1.CreateGuestRequest{})
		return guest.GetToken() != ""
	}, time.Minute, downtime)
	greedy := client.AsBearer(ctx, guest.GetToken())
	repeat := func(call func() error) {
		calls.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(downtime) {
				if err := call(); err != nil && ctx.Err() == nil && status.Code(err) != codes.InvalidArgument {
					assert.True(s.t, fault.IsRetryable(err), "the greedy caller got %v", err)
				}
			}
		})
	}
	for column := range int32(6) {
		analysis := &connect4aiv1.AnalyzeRequest{Columns: new(int32(9)), Moves: []int32{1 + column}, TimeLimit: durationpb.New(time.Minute)}
		repeat(func() error {
			_, err := connect4aiv1.NewConnect4AIServiceClient(s.cluster).Analyze(greedy, analysis)
			return err
		})
	}
	crowd := &memoryv1.CreateGameRequest{Match: &matchv1.MatchOptions{Seats: slices.Repeat([]*matchv1.SeatRequest{{}}, 100_000)}}
	repeat(func() error {
		_, err := memoryv1.NewMemoryServiceClient(s.cluster).CreateGame(greedy, crowd)
		return err
	})

	time.Sleep(downtime)
	// The wait is shorter than an analysis, so a bot that stood in line behind one would fail it.
	assert.Eventually(s.t, s.workload.EveryoneMoves(3), 45*time.Second, 10*time.Millisecond, "somebody could not play beside a greedy caller")
}
