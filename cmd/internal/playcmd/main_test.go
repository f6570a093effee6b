package playcmd

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// asCommand makes the test binary be `parlor play`, for the tests that give it a terminal.
const asCommand = "PLAYCMD_TEST_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		cli.Main(Command())
		return
	}
	m.Run()
}

// house is a running server, and one user's data folder.
type house struct {
	*systemtest.System
	t    *testing.T
	data string
}

func newHouse(t *testing.T, options ...systemtest.Option) house {
	t.Parallel()
	smallTable := func(s *system.Settings) { s.TableMiB = 4 }
	return house{systemtest.Start(t, append(options, smallTable)...), t, t.TempDir()}
}

func (h house) args(line string) []string {
	return append(strings.Fields(line), "--server", h.GRPCAddress(), "--data", h.data)
}

// play pipes the entries in, and returns the transcript.
func (h house) play(line string, entries ...string) string {
	h.t.Helper()
	out, err := run(h.t, typed(entries...), h.args(line)...)
	require.NoError(h.t, err, out)
	return out
}

func typed(entries ...string) io.Reader { return strings.NewReader(strings.Join(entries, "\n") + "\n") }

func run(t *testing.T, in io.Reader, args ...string) (string, error) {
	var out bytes.Buffer
	cmd := Command()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(args)
	cmd.SetIn(in)
	cmd.SetOut(&out)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

// The secrets of a seed are learnt by resigning another game with the same seed.

func (h house) spy() grpc.ClientConnInterface { return h.Dial(client.WithToken(h.BackendToken("spy"))) }

func (h house) secret(seed int64) (code []int32) {
	games, ctx := mastermindv1.NewMastermindServiceClient(h.spy()), client.AsPlayer(h.t.Context(), "spy")
	created, err := games.CreateGame(ctx, &mastermindv1.CreateGameRequest{Seed: &seed})
	require.NoError(h.t, err)
	resigned, err := games.ResignGame(ctx, &mastermindv1.ResignGameRequest{Id: created.GetGame().GetId()})
	require.NoError(h.t, err)
	return resigned.GetGame().GetSecret()
}

// spell writes a code with one of the symbols for each value.
func spell(code []int32, symbols string) (text string) {
	for _, value := range code {
		text += symbols[value : value+1]
	}
	return text
}

// pairs returns the indexes of each pair of cards on a grid of 2 x 3.
func (h house) pairs(seed int64) [3][]int {
	games, ctx := memoryv1.NewMemoryServiceClient(h.spy()), client.AsPlayer(h.t.Context(), "spy")
	created, err := games.CreateGame(ctx, &memoryv1.CreateGameRequest{Seed: &seed, Rows: new(int32(2)), Columns: new(int32(3))})
	require.NoError(h.t, err)
	resigned, err := games.ResignGame(ctx, &memoryv1.ResignGameRequest{Id: created.GetGame().GetId()})
	require.NoError(h.t, err)
	var pairs [3][]int
	for index, card := range resigned.GetGame().GetCards() {
		pairs[card.GetValue()-1] = append(pairs[card.GetValue()-1], index)
	}
	return pairs
}

func card(index int) string { return fmt.Sprintf("%c%d", 'a'+index%3, index/3+1) }

func (h house) easySudoku(seed int64) *sudokuv1.Game {
	games, ctx := sudokuv1.NewSudokuServiceClient(h.spy()), client.AsPlayer(h.t.Context(), "spy")
	created, err := games.CreateGame(ctx, &sudokuv1.CreateGameRequest{Seed: &seed, Difficulty: sudokuv1.Difficulty_DIFFICULTY_EASY})
	require.NoError(h.t, err)
	resigned, err := games.ResignGame(ctx, &sudokuv1.ResignGameRequest{Id: created.GetGame().GetId()})
	require.NoError(h.t, err)
	return resigned.GetGame()
}

// assertInOrder finds each part after the one before it, wherever lines were wrapped.
func assertInOrder(t *testing.T, transcript string, parts ...string) {
	t.Helper()
	rest := oneLine(transcript)
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, oneLine(part))
		require.True(t, found, "no %q in its place in:\n%s", part, transcript)
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
