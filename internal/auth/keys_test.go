package auth

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/refusal"
)

func newKeys(t testing.TB) (Keys, *Verifier) {
	keys := Keys(t.TempDir())
	require.NoError(t, keys.Ensure())
	verifier := NewVerifier(keys, time.Now)
	t.Cleanup(func() { verifier.verified.StopAllGoroutines() })
	return keys, verifier
}

func guestToken(t testing.TB, keys Keys, player string) string {
	term := Term{Issued: time.Now(), Expires: time.Now().Add(time.Hour)}
	token, err := keys.Sign(Caller{Kind: Guest, Realm: GuestRealm, Player: player, Term: term})
	require.NoError(t, err)
	return token
}

func backendToken(t testing.TB, keys Keys, name string) string {
	token, err := keys.BackendToken(name, time.Now())
	require.NoError(t, err)
	return token
}

// verdict returns the reason for which a token is refused, or "ok".
func verdict(v *Verifier, token string) string {
	if _, err := v.Verify(token); err != nil {
		return refusal.Reason(err)
	}
	return "ok"
}

func TestPlayerIDsAreFrozenAndKeepRealmsApart(t *testing.T) {
	assert.Equal(t, "2qnsx5znptopy6ea7ecudrbd", PlayerID("site", "42"))
	assert.NotEqual(t, PlayerID("site", "42"), PlayerID("site4", "2"))
}

func TestProcessesThatStartTogetherShareOneKey(t *testing.T) {
	keys := Keys(filepath.Join(t.TempDir(), "keys"))
	tokens := make([]string, 16)
	var starts sync.WaitGroup
	for i := range tokens {
		starts.Go(func() {
			assert.NoError(t, keys.Ensure())
			tokens[i], _ = keys.BackendToken("site", time.Now())
		})
	}
	starts.Wait()

	verifier := NewVerifier(keys, time.Now)
	for _, token := range tokens {
		assert.Equal(t, "ok", verdict(verifier, token))
	}
	files, err := filepath.Glob(filepath.Join(string(keys), "*", "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{keyFile(keys.privateDir(), 1), keyFile(keys.publicDir(), 1), keys.credentialFile()}, files)
}

func TestSecretsAreForTheOwnerAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	keys, _ := newKeys(t)
	for _, path := range []string{keys.privateDir(), keyFile(keys.privateDir(), 1), keys.credentialFile()} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Zero(t, info.Mode()&0o077, path)
	}
}

func TestEnsureFinishesWhatACrashLeft(t *testing.T) {
	keys, verifier := newKeys(t)
	token := guestToken(t, keys, "ann")
	require.NoError(t, os.RemoveAll(keys.publicDir()))
	require.NoError(t, os.Remove(keys.credentialFile()))

	require.NoError(t, keys.Ensure())
	assert.Equal(t, "ok", verdict(verifier, token))
	assert.FileExists(t, keys.credentialFile())
}

func TestPublicKeysAloneVerifyButNeverSign(t *testing.T) {
	keys, verifier := newKeys(t)
	token := guestToken(t, keys, "ann")
	require.NoError(t, os.RemoveAll(keys.privateDir()))

	assert.Equal(t, "ok", verdict(verifier, token))
	assert.ErrorContains(t, keys.Ensure(), "the private key to sign with is missing")
	assert.NoDirExists(t, keys.privateDir())
}

func TestADamagedKeyIsNamed(t *testing.T) {
	keys, _ := newKeys(t)
	require.NoError(t, os.WriteFile(keyFile(keys.privateDir(), 1), []byte("oops"), 0o600))
	assert.ErrorContains(t, keys.Ensure(), "1.pem is not an Ed25519 key")
}

func TestATokenCarriesItsCaller(t *testing.T) {
	keys, verifier := newKeys(t)
	// The longest name and id, in the characters that JSON makes longest.
	caller := Caller{
		Kind: User, Realm: strings.Repeat("r", 64), Player: "p", User: strings.Repeat("<", maxUserLength), Name: strings.Repeat("&", 64),
		Term: Term{Issued: time.UnixMicro(1234567), Granted: time.UnixMicro(7), Expires: time.Unix(time.Now().Unix()+60, 0)},
	}
	token, err := keys.Sign(caller)
	require.NoError(t, err)
	got, err := verifier.Verify(token)
	require.NoError(t, err)
	assert.Equal(t, caller, got)
}

func TestTokensThatWeDidNotSignAreRefused(t *testing.T) {
	keys, verifier := newKeys(t)
	otherKeys, _ := newKeys(t)
	parts := strings.Split(guestToken(t, keys, "ann"), ".")
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	public, err := keys.publicKey(1)
	require.NoError(t, err)
	hmac := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"iss": issuer, "kind": "service"})
	hmac.Header["kid"] = "1"
	signedWithPublicKey, err := hmac.SignedString([]byte(public))
	require.NoError(t, err)

	for name, token := range map[string]string{
		"garbage":            "garbage",
		"another server's":   guestToken(t, otherKeys, "ann"),
		"changed payload":    parts[0] + "." + encode(`{"iss":"parlor","kind":"service"}`) + "." + parts[2],
		"cut short":          parts[0] + "." + parts[1] + "." + parts[2][:20],
		"no algorithm":       encode(`{"alg":"none","kid":"1"}`) + "." + parts[1] + ".",
		"unknown key":        encode(`{"alg":"EdDSA","kid":"2"}`) + "." + parts[1] + "." + parts[2],
		"a path for a key":   encode(`{"alg":"EdDSA","kid":"../private/1"}`) + "." + parts[1] + "." + parts[2],
		"public key as HMAC": signedWithPublicKey,
	} {
		assert.Equal(t, "TOKEN_INVALID", verdict(verifier, token), name)
	}
}

func TestACachedTokenStillExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys, verifier := newKeys(t)
		token := guestToken(t, keys, "ann")
		time.Sleep(time.Hour - time.Second)
		assert.Equal(t, "ok", verdict(verifier, token))
		time.Sleep(time.Second)
		assert.Equal(t, "TOKEN_EXPIRED", verdict(verifier, token))
	})
}

func TestKeysRotateWithoutARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys, verifier := newKeys(t)
		credential := keys.ServiceCredential()
		serviceToken := func() string {
			header, err := credential.GetRequestMetadata(t.Context())
			require.NoError(t, err)
			return strings.TrimPrefix(header[authorizationHeader], "Bearer ")
		}
		old, oldService := guestToken(t, keys, "ann"), serviceToken()
		require.Equal(t, "ok", verdict(verifier, old))
		assert.ErrorContains(t, keys.Retire(1), "rotate first")

		number, err := keys.Rotate()
		require.NoError(t, err)
		assert.Equal(t, 2, number)
		fresh := guestToken(t, keys, "ann")
		assert.Equal(t, "ok", verdict(verifier, fresh), "a new key verifies at once")
		assert.Equal(t, "ok", verdict(verifier, old))

		require.NoError(t, keys.Retire(1))
		time.Sleep(rereadAfter)
		assert.Equal(t, "TOKEN_INVALID", verdict(verifier, old))
		assert.Equal(t, "TOKEN_INVALID", verdict(verifier, oldService))
		assert.Equal(t, "ok", verdict(verifier, fresh))
		assert.Equal(t, "ok", verdict(verifier, serviceToken()))
		assert.ErrorContains(t, keys.Retire(1), "has no key 1")
	})
}

func TestRevokingABackendEndsItsOldTokensAndWhatTheyMinted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys, verifier := newKeys(t)
		granted := time.Now()
		old, other := backendToken(t, keys, "my-site"), backendToken(t, keys, "bot")
		time.Sleep(time.Millisecond)
		fresh := backendToken(t, keys, "my-site")
		mintedLater, err := keys.Sign(Caller{Kind: User, Realm: "my-site", Player: "p", Term: Term{Issued: time.Now(), Granted: granted}})
		require.NoError(t, err)
		require.Equal(t, "ok", verdict(verifier, old))

		require.NoError(t, keys.Revoke("my-site", granted))
		require.NoError(t, keys.Revoke("my-site", granted.Add(-time.Hour)), "an earlier time undoes nothing")
		time.Sleep(rereadAfter)
		assert.Equal(t, "TOKEN_REVOKED", verdict(verifier, old))
		assert.Equal(t, "TOKEN_REVOKED", verdict(verifier, mintedLater))
		assert.Equal(t, "ok", verdict(verifier, fresh))
		assert.Equal(t, "ok", verdict(verifier, other))
	})
}

func TestBadBackendNamesAreRefused(t *testing.T) {
	keys, _ := newKeys(t)
	for _, name := range []string{"", GuestRealm, "../x", "a b", "-a", "a\n", strings.Repeat("a", 65)} {
		_, err := keys.BackendToken(name, time.Now())
		assert.Error(t, err, "%q", name)
		assert.Error(t, keys.Revoke(name, time.Now()), "%q", name)
	}
}

func TestADeletedGuestNeverReturnsButAUserMay(t *testing.T) {
	keys, verifier := newKeys(t)
	deleteTime := time.Now().Truncate(time.Microsecond)
	verifier.Forget("ann", deleteTime)
	issued := func(kind Kind, after time.Duration) string {
		token, err := keys.Sign(Caller{Kind: kind, Player: "ann", Term: Term{Issued: deleteTime.Add(after)}})
		require.NoError(t, err)
		return verdict(verifier, token)
	}
	assert.Equal(t, "PLAYER_DELETED", issued(Guest, time.Second))
	assert.Equal(t, "PLAYER_DELETED", issued(User, 0))
	assert.Equal(t, "ok", issued(User, time.Microsecond))
	assert.Equal(t, "ok", verdict(verifier, guestToken(t, keys, "bob")))
}

func TestDeletionsAreDroppedOnceTheirTokensHaveExpired(t *testing.T) {
	_, verifier := newKeys(t)
	verifier.Forget("long gone", time.Now().Add(-2*GuestLifetime))
	verifier.Forget("recent", time.Now().Add(-GuestLifetime))
	assert.NotContains(t, verifier.deleted, "long gone")
	assert.Contains(t, verifier.deleted, "recent")
}
