package auth

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each folder has the public part of a released keys folder, and tokens that its discarded key signed.
func TestTokensOfEveryReleaseStillVerify(t *testing.T) {
	folders, _ := filepath.Glob("testdata/released/*")
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		text, err := os.ReadFile(filepath.Join(folder, "tokens.json"))
		require.NoError(t, err)
		var tokens map[string]string
		require.NoError(t, json.Unmarshal(text, &tokens))
		verifier := NewVerifier(Keys(folder), func() time.Time { return time.Date(2026, time.December, 25, 0, 30, 0, 0, time.UTC) })
		for name, want := range map[string]Caller{
			"guest":   {Kind: Guest, Realm: GuestRealm, Player: "ann", Name: "Ann"},
			"user":    {Kind: User, Realm: "site", User: "42", Player: PlayerID("site", "42")},
			"backend": {Kind: Backend, Realm: "site"},
		} {
			caller, err := verifier.Verify(tokens[name])
			require.NoError(t, err, name)
			caller.Term = Term{}
			assert.Equal(t, want, caller)
		}
		assert.Equal(t, "TOKEN_REVOKED", verdict(verifier, tokens["revoked"]))
	}
}
