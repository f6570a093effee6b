package auth

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/refusal"
)

func TestAUsersIDMustSurviveAHeader(t *testing.T) {
	for _, user := range []string{"", "a\nb", " a", "a ", "\xff", "a\u0085", strings.Repeat("é", 257)} {
		assert.Equal(t, "INVALID_USER", refusal.Reason(CheckUser(user)), "%q", user)
	}
	for _, user := range []string{"a b", "名前", strings.Repeat("é", 256)} {
		assert.NoError(t, CheckUser(user))
	}
}

func TestANameCannotDisturbTheTextAroundIt(t *testing.T) {
	marks := strings.Repeat("\u0301", maxMarks)
	for name, tidied := range map[string]string{
		"\u202eeve":                    "eve",
		"eve\u202c":                    "eve",
		"\u2067a\u202b\u2069\u202c":    "a",
		"a\u2028b\u2029":               "ab",
		"e" + marks + "\u200d" + marks: "e" + marks + "\u200d",
	} {
		assert.Equal(t, "INVALID_NAME", refusal.Reason(CheckDisplayName(name)), "%q", name)
		assert.Equal(t, tidied, TidyName(name))
	}
	for _, name := range []string{"\u2067שלום\u2069", "Nguyễn", "བསྒྲུབས", "ကြောင်", "👩\u200d👧 1\ufe0f\u20e3"} {
		assert.NoError(t, CheckDisplayName(name))
		assert.Equal(t, name, TidyName(name))
	}
}
