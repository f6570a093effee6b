package players

import (
	"encoding/base64"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// What a token holds goes into a query, and PostgreSQL refuses a NUL or bad UTF-8.
func FuzzPageToken(f *testing.F) {
	for _, seed := range []string{`{"key":-3,"player":"ann"}`, `{"player":"\u0000"}`, "{\"player\":\"\xff\"}", `null`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		var start, again place
		if err := readPageToken(base64.RawURLEncoding.EncodeToString(content), &start); err != nil {
			assert.Equal(t, errPageToken, err)
			return
		}
		assert.True(t, utf8.ValidString(start.Player) && !strings.Contains(start.Player, "\x00"))
		require.NoError(t, readPageToken(writePageToken(start), &again))
		assert.Equal(t, start, again)
	})
}
