package auth

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/refusal"
)

// Nothing but what was signed makes a caller. Each worker has keys of its own, so an input is an edit to a good token.
func FuzzToken(f *testing.F) {
	keys, verifier := newKeys(f)
	good := guestToken(f, keys, "ann")
	f.Add(uint16(0), uint16(0), "")
	f.Add(uint16(0), uint16(36), "eyJhbGciOiJub25lIn0")
	f.Add(uint16(60), uint16(1000), ".")
	f.Fuzz(func(t *testing.T, at, cut uint16, put string) {
		from := min(int(at), len(good))
		token := good[:from] + put + good[min(from+int(cut), len(good)):]
		caller, err := verifier.Verify(token)
		if err != nil {
			assert.Equal(t, "TOKEN_INVALID", refusal.Reason(err))
			assert.NotEqual(t, good, token)
			return
		}
		assert.Equal(t, "ann", caller.Player)
		assert.True(t, strings.HasPrefix(token, good[:strings.LastIndex(good, ".")]))
	})
}
