package textfile_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/parlor/parlor/internal/textfile"
)

// Any bytes give lines in order, and text gives the same lines however it was saved.
func FuzzLines(f *testing.F) {
	for _, seed := range []string{"a\r\nb\rc\n\n", "\xff\xfea\x00\r\x00", "\xef\xbb", "é😀"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read := func(r io.Reader) (lines []string) {
			for line := range textfile.Lines(textfile.NewReader(r)) {
				lines = append(lines, string(line.Text))
				require.Equal(t, len(lines), line.Number)
				require.NotContains(t, string(line.Text), "\r")
			}
			return lines
		}
		assert.Equal(t, read(strings.NewReader(text)), read(iotest.OneByteReader(strings.NewReader(text))))
		if utf8.ValidString(text) {
			wide, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String("x" + text)
			require.NoError(t, err)
			assert.Equal(t, read(strings.NewReader("\ufeffx"+text)), read(strings.NewReader(wide)))
		}
	})
}
