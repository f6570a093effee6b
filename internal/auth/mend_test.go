package auth

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// twoKeys returns a folder that has been rotated, and a token that each key signed.
func twoKeys(t *testing.T) (keys Keys, older, newer string) {
	keys = Keys(t.TempDir())
	require.NoError(t, keys.Ensure())
	older = guestToken(t, keys, "ann")
	_, err := keys.Rotate()
	require.NoError(t, err)
	return keys, older, guestToken(t, keys, "bob")
}

func verdicts(keys Keys, tokens ...string) (all []string) {
	verifier := NewVerifier(keys, time.Now)
	defer verifier.verified.StopAllGoroutines()
	for _, token := range tokens {
		all = append(all, verdict(verifier, token))
	}
	return all
}

func TestEveryPublicKeyIsMadeAgainButNoRetiredOne(t *testing.T) {
	keys, older, newer := twoKeys(t)
	require.NoError(t, os.RemoveAll(keys.publicDir()))
	require.NoError(t, keys.Ensure())
	assert.Equal(t, []string{"ok", "ok"}, verdicts(keys, older, newer))

	require.NoError(t, keys.Retire(1))
	require.NoError(t, keys.Ensure())
	assert.Equal(t, []string{"TOKEN_INVALID", "ok"}, verdicts(keys, older, newer))
}

func TestAnUnreadablePublicKeyHoldsUpOnlyItsOwnTokens(t *testing.T) {
	keys, older, newer := twoKeys(t)
	require.NoError(t, os.WriteFile(keyFile(keys.publicDir(), 1), []byte("oops"), 0o644))
	assert.Equal(t, []string{"SERVICE_UNAVAILABLE", "ok"}, verdicts(keys, older, newer))
	require.NoError(t, keys.Ensure())
	assert.Equal(t, []string{"ok", "ok"}, verdicts(keys, older, newer))
}

func TestAKeySignsOnlyOnceBothHalvesAreThere(t *testing.T) {
	keys, older, newer := twoKeys(t)
	require.NoError(t, os.Remove(keyFile(keys.privateDir(), 2)))
	require.NoError(t, keys.Ensure())
	assert.Equal(t, []string{"ok", "ok", "ok"}, verdicts(keys, older, newer, guestToken(t, keys, "cy")))

	require.NoError(t, keys.Retire(2))
	number, err := keys.Rotate()
	require.NoError(t, err)
	assert.Equal(t, 3, number, "a number never stands for two keys")
}

func TestKeysServeAsKubernetesMountsThem(t *testing.T) {
	made, older, newer := twoKeys(t)
	mounted := Keys(t.TempDir())
	files, _ := filepath.Glob(filepath.Join(string(made), "*", "*"))
	var links []string
	for _, file := range files {
		dir, name := filepath.Join(string(mounted), filepath.Base(filepath.Dir(file))), filepath.Base(file)
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		require.NoError(t, os.MkdirAll(filepath.Join(dir, "..data"), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "..data", name), content, 0o444))
		links = append(links, filepath.Join(dir, name))
		require.NoError(t, os.Symlink(filepath.Join("..data", name), filepath.Join(dir, name)))
	}

	require.NoError(t, mounted.Ensure())
	assert.Equal(t, []string{"ok", "ok", "ok"}, verdicts(mounted, older, newer, guestToken(t, mounted, "cy")))
	require.Len(t, links, 5)
	for _, link := range links {
		_, err := os.Readlink(link)
		assert.NoError(t, err, "nothing is written")
	}
}
