//go:build release

package release

import (
	"bufio"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// A server is a running `parlor serve`, or a single service, which has no url.
type server struct {
	url, grpc  string
	home, data string
	// stop checks that it stops well. The test's end calls it too.
	stop func()
}

func serveArgs(flags []string) []string {
	return append([]string{"serve", "--http", "127.0.0.1:0", "--grpc", "127.0.0.1:0"}, flags...)
}

// serve starts `parlor serve` with no configuration but free ports and the given flags.
func serve(t *testing.T, program string, flags ...string) server {
	s := start(t, program, serveArgs(flags)...)
	require.NotEmpty(t, s.url, "the ready line must give the gateway's address")
	if len(flags) == 0 {
		require.True(t, strings.HasPrefix(s.data, s.home), "the data belongs in the home folder, and is in %s", s.data)
	}
	return s
}

var readyLine = regexp.MustCompile(`is ready"(?: http=(\S+))? grpc=(\S+) data="?(.*)`)

// start runs a server in an empty home folder, and waits until it is ready. Its background jobs begin
// before that, so on a busy machine their warnings may come first in its log.
func start(t *testing.T, program string, args ...string) server {
	cmd := outside(t).command(program, args...)
	cmd.Env = []string{"HOME=" + cmd.Dir}
	interrupt := sync.OnceValue(func() error { return cmd.Process.Signal(os.Interrupt) })
	cmd.Cancel = interrupt
	pipe, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())

	var log strings.Builder
	var ready []string
	for lines := bufio.NewScanner(io.TeeReader(pipe, &log)); ready == nil && lines.Scan(); {
		ready = readyLine.FindStringSubmatch(lines.Text())
	}
	var reading sync.WaitGroup
	reading.Go(func() { _, _ = io.Copy(&log, pipe) })
	stop := sync.OnceFunc(func() {
		_ = interrupt() // it may have failed to start
		reading.Wait()
		_ = cmd.Wait() // reports the cancellation; the state says how it ended
		assert.True(t, cmd.ProcessState.Success(), "%v\n%s", cmd.ProcessState, &log)
	})
	t.Cleanup(stop)
	require.NotNil(t, ready, "%s ended before it was ready", program)
	return server{url: ready[1], grpc: ready[2], home: cmd.Dir, data: ready[3], stop: stop}
}

func TestAServerIsFoundThoughItWarnsBeforeItIsReady(t *testing.T) {
	t.Parallel()
	s := start(t, "sh", "-c", `trap '' INT
		echo 'level=WARN msg="readiness changed" service=sudoku ready=false' >&2
		echo 'level=INFO msg="parlor is ready" http=http://127.0.0.1:1 grpc=127.0.0.1:2 data=here' >&2`)
	assert.Equal(t, []string{"http://127.0.0.1:1", "127.0.0.1:2", "here"}, []string{s.url, s.grpc, s.data})
}

func (s server) dial(t *testing.T) *grpc.ClientConn {
	conn, err := client.Dial(s.grpc)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// playGame plays Connect 4 against a bot to its end, which takes the gateway and three services.
func (s server) playGame(t *testing.T) {
	rest := systemtest.REST(s.url)
	guest, err := playersv1.NewPlayersServiceClient(rest).CreateGuest(t.Context(), &playersv1.CreateGuestRequest{})
	require.NoError(t, err)
	ctx, driver, random := client.AsBearer(t.Context(), guest.GetToken()), autoplay.New(catalog.Connect4, rest), rand.New(rand.NewPCG(1, 2))
	game, err := driver.Create(ctx, "")
	for err == nil && game.GetState() == matchv1.State_STATE_ACTIVE {
		game, err = driver.Play(ctx, game.GetId(), "", driver.Choose(game, random))
	}
	require.NoError(t, err)
	assert.Equal(t, matchv1.Ending_ENDING_PLAYED, game.GetMatch().GetOutcome().GetEnding())
}
