package playcmd

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestThePrivateServerRunsBesideAnotherAndKeepsGames(t *testing.T) {
	h := newHouse(t)
	private := func(in io.Reader, args ...string) string {
		out, err := run(t, in, append(args, "--data", h.Settings.Data)...)
		require.NoError(t, err)
		return out
	}
	assertInOrder(t, private(typed("1", "2", "1", "2", "1", "2"), "connect4"), "The game is kept")
	assertInOrder(t, private(typed("1"), "connect4", "--resume"), "B wins.")

	_, err := run(t, typed(), h.args("connect4 --resume")...)
	require.EqualError(t, err, "there is no unfinished game to resume")
}

func TestAGuestIsKeptUntilItsTokenIsRefused(t *testing.T) {
	h := newHouse(t)
	h.play("connect4", "7", "quit")
	assertInOrder(t, h.play("connect4 --resume"), "(B) |", "R to move")

	tokens, err := filepath.Glob(filepath.Join(h.data, "play", "guests", "*"))
	require.NoError(t, err)
	require.Len(t, tokens, 1)
	require.NoError(t, os.WriteFile(tokens[0], []byte("expired\n"), 0o600))
	assertInOrder(t, h.play("connect4"), "B to move")
}

func TestALinkCodeMakesTheTerminalAnotherDevicesGuest(t *testing.T) {
	h := newHouse(t)
	players := playersv1.NewPlayersServiceClient(h.Conn)
	guest, err := players.CreateGuest(t.Context(), &playersv1.CreateGuestRequest{})
	require.NoError(t, err)
	browser := client.AsBearer(t.Context(), guest.GetToken())
	link, err := players.CreateLinkCode(browser, &playersv1.CreateLinkCodeRequest{})
	require.NoError(t, err)

	h.play("connect4", "7", "quit")
	h.play("connect4 --link "+link.GetCode(), "1", "quit")
	_, err = run(t, typed(), h.args("connect4 --link "+link.GetCode())...)
	require.ErrorContains(t, err, "code", "it works once")
	h.play("connect4 --resume", "2", "quit")
	listed, err := connect4v1.NewConnect4ServiceClient(h.Conn).ListGames(browser, &connect4v1.ListGamesRequest{})
	require.NoError(t, err)
	require.Len(t, listed.GetGames(), 1)
	assert.Equal(t, []int32{1, 2}, listed.GetGames()[0].GetMoves())

	previous, err := filepath.Glob(filepath.Join(h.data, "play", "guests", "*.previous"))
	require.NoError(t, err)
	require.Len(t, previous, 1)
	token, err := os.ReadFile(previous[0])
	require.NoError(t, err)
	assertInOrder(t, h.play("connect4 --resume --token "+strings.TrimSpace(string(token))), "(B) |", "R to move")

	_, err = run(t, typed(), "connect4", "--link", link.GetCode())
	require.ErrorContains(t, err, "--link needs the --server")
}

func TestABackendsUserPlaysWhereGuestsMayNot(t *testing.T) {
	h := newHouse(t, func(s *system.Settings) { s.NoGuests = true })
	_, err := run(t, typed(), h.args("connect4")...)
	require.ErrorContains(t, err, "--token")

	token := h.BackendToken("club")
	h.play("connect4 --player ann --token "+token, "3")
	ann := client.AsPlayer(client.AsBearer(t.Context(), token), "ann")
	listed, err := connect4v1.NewConnect4ServiceClient(h.Conn).ListGames(ann, &connect4v1.ListGamesRequest{})
	require.NoError(t, err)
	require.Len(t, listed.GetGames(), 1)
	assert.Equal(t, []int32{3}, listed.GetGames()[0].GetMoves())
}

func TestTLSTrustsOnlyTheGivenAuthority(t *testing.T) {
	// The standard library's test certificate is made out to 127.0.0.1.
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "server.pem")
	require.NoError(t, os.WriteFile(path, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))

	h := newHouse(t, func(s *system.Settings) { s.TLSCert, s.TLSKey = path, path })
	assertInOrder(t, h.play("connect4 --tls-ca "+path, "4"), "R to move")
	_, err = run(t, typed(), h.args("connect4 --tls")...)
	require.ErrorContains(t, err, "certificate")
	assert.NotContains(t, err.Error(), "rpc error")
}

func TestPipedMovesWaitOutARateLimit(t *testing.T) {
	h := newHouse(t, func(s *system.Settings) { s.RateLimit = 5 })
	assertInOrder(t, h.play("connect4 --columns 4", strings.Split("1212212134344343", "")...), "It is a draw.")
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	h := newHouse(t)
	for line, want := range map[string]string{
		"connect4 --bot genius":             "use one of beginner, classic, medium, hard, perfect",
		"connect4 --columns 99":             "columns",
		"connect4 --columns 4294967303":     "too large",
		"connect4 --moves 4x":               "--moves: move 2",
		"connect4 --moves 1212121":          "the game is over",
		"memory --rows 3 --columns 3":       "9 cards",
		"memory --two-players --bot hard":   "two-players",
		"connect4 --seek --open":            "seek",
		"connect4 --open --bot hard":        "a bot only with --seek",
		"connect4 --rated":                  "between two people",
		"connect4 --seek --rated --seed 1":  "takes no seed",
		"connect4 --join soon":              "what --open has printed",
		"connect4 --accept --rated":         "whoever invites you",
		"connect4 --open --turn-limit 1ms":  "turn_limit",
		"mastermind --daily today --pegs 5": "takes no pegs",
		"sudoku " + os.DevNull:              "is empty",
		"sudoku --tls-ca " + os.DevNull:     "holds no PEM certificate",
	} {
		_, err := run(t, typed(), h.args(line)...)
		require.ErrorContains(t, err, want, line)
		assert.NotContains(t, err.Error(), "rpc error", line)
	}
	for _, address := range []string{h.HTTPAddress(), h.URL()} {
		_, err := run(t, typed(), "connect4", "--data", h.data, "--server", address)
		require.ErrorContains(t, err, "gRPC address")
	}
}

func TestAServersFlagsNeedAServer(t *testing.T) {
	_, err := run(t, typed(), "connect4", "--token", "t", "--data", t.TempDir())
	assert.ErrorContains(t, err, "need --server")
	_, err = run(t, typed(), "connect4", "--seek", "--data", t.TempDir())
	assert.ErrorContains(t, err, "needs the --server")
}
