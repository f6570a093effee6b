package textfile_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/textfile"
)

func lines(r io.Reader) []string {
	var all []string
	for line := range textfile.Lines(textfile.NewReader(r)) {
		if line.Err != nil {
			all = append(all, line.Err.Error())
		} else {
			all = append(all, string(line.Text))
		}
	}
	return all
}

func TestEverySavedFormReadsAlike(t *testing.T) {
	want := []string{"a", "", "é"}
	for name, text := range map[string]string{
		"LF":                "a\n\né\n",
		"no last line end":  "a\n\né",
		"CRLF":              "a\r\n\r\né\r\n",
		"CR":                "a\r\ré\r",
		"UTF-8 with a mark": "\ufeffa\n\né\n",
		"UTF-16LE":          "\xff\xfea\x00\r\x00\n\x00\n\x00\xe9\x00",
		"UTF-16BE":          "\xfe\xff\x00a\x00\n\x00\n\x00\xe9",
	} {
		assert.Equal(t, want, lines(strings.NewReader(text)), name)
		assert.Equal(t, want, lines(iotest.OneByteReader(strings.NewReader(text))), name)
	}
	assert.Empty(t, lines(strings.NewReader("")))
}

func TestNULsCountAsNothing(t *testing.T) {
	for name, text := range map[string]string{
		"UTF-16LE with no mark": "a\x00\r\x00\n\x00\n\x00b\x00",
		"UTF-16BE with no mark": "\x00a\x00\r\x00\n\x00\n\x00b",
		"padding":               "a\n\n" + strings.Repeat("\x00", 1000) + "b",
	} {
		assert.Equal(t, []string{"a", "", "b"}, lines(strings.NewReader(text)), name)
		assert.Equal(t, []string{"a", "", "b"}, lines(iotest.OneByteReader(strings.NewReader(text))), name)
	}
}

func TestAShortFirstLineDoesNotWaitForTheNext(t *testing.T) {
	for _, entry := range []string{"4", ""} {
		typed, keys := io.Pipe()
		go func() { _, _ = io.WriteString(keys, entry+"\n") }()
		assert.Equal(t, entry, string((<-textfile.Stream(t.Context(), typed)).Text))
		assert.NoError(t, keys.Close())
	}
}

func TestReadingGoesOnAfterALongLine(t *testing.T) {
	text := "a\n" + strings.Repeat("x", 3*textfile.MaxLine) + "\nb\n"
	assert.Equal(t, []string{"a", "the line is longer than 64 KiB", "b"}, lines(strings.NewReader(text)))
}

// keyboard ends its input once, as Ctrl-D does, and would then wait for more.
type keyboard struct{ ended bool }

func (k *keyboard) Read([]byte) (int, error) {
	if k.ended {
		return 0, errors.New("read after the end")
	}
	k.ended = true
	return 0, io.EOF
}

func TestOneEndOfInputIsEnough(t *testing.T) {
	_, err := io.ReadAll(textfile.NewReader(&keyboard{}))
	assert.NoError(t, err)
}

func TestPlainUndoesTypesetting(t *testing.T) {
	assert.Equal(t, `"4,4" ... -1 |5|`, textfile.Plain("“４,\u200b4”\u00a0… –1 │5║\x1a"))
}

func TestAFeedKnowsItsLineAndKeepsToItsLimit(t *testing.T) {
	text := "[1,\n# skipped\n2,\n\"" + strings.Repeat("a", 3*textfile.MaxLine) + `"]`
	feed := &textfile.Feed{Text: textfile.NewReader(strings.NewReader(text)), Skip: func(line string) bool { return line[0] == '#' }}
	decoder := json.NewDecoder(feed)
	for _, line := range []int{1, 1, 3} {
		feed.Allow(100)
		_, err := decoder.Token()
		assert.NoError(t, err)
		assert.Equal(t, line, feed.Line)
	}
	_, err := decoder.Token()
	assert.ErrorIs(t, err, textfile.ErrFeedLimit)
}
