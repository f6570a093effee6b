package keyscmd

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func run(args ...string) (stdout, stderr string, err error) {
	var out, notes bytes.Buffer
	root := &cobra.Command{Use: "parlor", SilenceUsage: true, SilenceErrors: true}
	root.AddCommand(Token(), Keys())
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&notes)
	err = root.Execute()
	return strings.TrimSpace(out.String()), notes.String(), err
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	out, _, err := run(args...)
	require.NoError(t, err)
	return out
}

// serve starts the players service on a folder. It returns a wait for a token to get a reason; "" is success.
func serve(t *testing.T, data string) func(token, reason string) {
	plan := system.Plan{Services: []system.Service{system.Players()}}
	players := playersv1.NewPlayersServiceClient(systemtest.StartPlan(t, plan, func(s *system.Settings) { s.Data = data }).Conn)
	return func(token, reason string) {
		t.Helper()
		require.Eventually(t, func() bool {
			_, err := players.CreateToken(client.AsPlayer(client.AsBearer(t.Context(), token), "ann"), &playersv1.CreateTokenRequest{})
			return client.Reason(err) == reason && (err == nil) == (reason == "")
		}, time.Minute, 20*time.Millisecond)
	}
}

func TestATokenMadeBeforeTheFirstStartWorks(t *testing.T) {
	data := filepath.Join(t.TempDir(), "new folder")
	t.Setenv("PARLOR_KEYS", filepath.Join(data, "keys"))
	token, note, err := run("token", "site")
	require.NoError(t, err)
	assert.Contains(t, note, "Made the first key in "+data)
	serve(t, data)(token, "")

	_, note, _ = run("token", "site")
	assert.Empty(t, note)
}

func TestARunningServerFollowsRotationAndRetirement(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	await, flag := serve(t, data), "--data="+data
	old := output(t, "token", "site", flag)
	output(t, "keys", "rotate", flag)
	fresh := output(t, "token", "site", flag)
	assert.Equal(t, "key\t1\tverifies\nkey\t2\tsigns", output(t, "keys", "list", flag))
	await(fresh, "")
	await(old, "")

	output(t, "keys", "retire", "1", flag)
	await(old, "TOKEN_INVALID")
	await(fresh, "")
}

func TestRevokingSparesNewerTokensAndOtherBackends(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	await, flag := serve(t, data), "--data="+data
	old, other := output(t, "token", "site", flag), output(t, "token", "bot", flag)
	between := time.Now().UTC()
	fresh := output(t, "token", "site", flag)

	output(t, "keys", "revoke", "site", "--up-to="+between.Format(time.RFC3339Nano), flag)
	await(old, "TOKEN_REVOKED")
	await(fresh, "")
	assert.Contains(t, output(t, "keys", "list", flag), "revoked\tsite\t"+between.Format(time.RFC3339))

	output(t, "keys", "revoke", "site", flag)
	await(fresh, "TOKEN_REVOKED")
	await(other, "")
}

func TestMistakesAreNamedAndChangeNothing(t *testing.T) {
	data, empty := t.TempDir(), t.TempDir()
	output(t, "token", "site", "--data="+data)
	for _, c := range []struct{ folder, args, want string }{
		{empty, "token", "takes one NAME"},
		{empty, "token my site", "was given 2"},
		{empty, "token guests", "the guests' realm"},
		{empty, "token ../site", "cannot name a backend"},
		{empty, "keys revoke site", "has no keys"},
		{empty, "keys rotate", "has no keys"},
		{data, "keys retire 1", "rotate first"},
		{data, "keys retire 7", "has no key 7"},
		{data, "keys retire one", "not a key's number"},
		{data, "keys revoke site --up-to=yesterday", "not a time"},
		{data, "keys revoke site --up-to=2999-01-01T00:00:00Z", "has not come yet"},
	} {
		_, _, err := run(append(strings.Fields(c.args), "--data="+c.folder)...)
		assert.ErrorContains(t, err, c.want, c.args)
	}
	assert.NoDirExists(t, filepath.Join(empty, "keys"))
	assert.Equal(t, "key\t1\tsigns", output(t, "keys", "list", "--data="+data))
}

func TestInitMakesKeysThatAServerTakesAndNeverReplacesThem(t *testing.T) {
	data := t.TempDir()
	keys := filepath.Join(data, "keys")
	assert.Equal(t, "The keys in "+keys+" are ready. Key 1 signs.", output(t, "keys", "init", "--keys", keys))
	token := output(t, "token", "site", "--keys", keys)
	output(t, "keys", "init", "--keys", keys)
	serve(t, data)(token, "")
}

func TestRevokingNeedsNoWritableKeysFolder(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	await, flag := serve(t, data), "--data="+data
	token := output(t, "token", "site", flag)
	// The command has a copy of the keys, so its file reaches no server.
	copied := t.TempDir()
	require.NoError(t, os.CopyFS(copied, os.DirFS(filepath.Join(data, "keys"))))
	output(t, "keys", "revoke", "site", flag, "--keys="+copied)
	await(token, "TOKEN_REVOKED")
	assert.Contains(t, output(t, "keys", "list", flag), "revoked\tsite\t")
}
