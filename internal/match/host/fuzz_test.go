package host

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/refusal"
)

// An id from a token is trusted to be well formed.
func FuzzPageToken(f *testing.F) {
	f.Add([]byte(gamestore.NewID()))
	f.Add([]byte(strings.ToUpper(gamestore.NewID())))
	f.Add([]byte("{" + gamestore.NewID() + "}"))
	f.Add([]byte("\x00" + gamestore.NewID() + "\xff"))
	f.Fuzz(func(t *testing.T, content []byte) {
		if id, err := parsePageToken(pageToken(string(content))); err != nil {
			assert.Equal(t, "INVALID_PAGE_TOKEN", refusal.Reason(err))
		} else {
			assert.Regexp(t, `^([0-9a-f-]{36})?$`, id)
		}
	})
}
