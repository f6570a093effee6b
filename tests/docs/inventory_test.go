package docs

import (
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/tests/manual"
)

func TestEveryExampleIsRun(t *testing.T) {
	for page, examples := range examplesWithoutATestOfTheirOwn(t) {
		for _, example := range examples {
			promises := example.Language == "console" || len(manual.Promises(example.Code)) > 0
			assert.True(t, promises || startsAServer(example),
				"give this example of %s a promise, or a test that takes it with manual.Example:\n%s", page, example.Code)
		}
	}
}

// examplesWithoutATestOfTheirOwn returns, by page, the examples that no test takes with manual.Example.
// TestTheExamplesPrintWhatTheyPromise runs those.
func examplesWithoutATestOfTheirOwn(t *testing.T) map[string][]manual.Block {
	left := map[string][]manual.Block{}
	for page, text := range manual.Files(t, ".md") {
		left[page] = slices.DeleteFunc(manual.Examples(text), func(b manual.Block) bool { return b.Language == "mermaid" })
	}
	call := regexp.MustCompile("manual\\.Example\\([\\w.]+, \"([^\"]+)\", (\"[^\"]+\"|`[^`]+`)\\)")
	for _, source := range manual.Files(t, "_test.go") {
		for _, found := range call.FindAllStringSubmatch(source, -1) {
			page := found[1]
			start, err := strconv.Unquote(found[2])
			require.NoError(t, err)
			// This fails if the example is gone, even when its own test is one that seldom runs.
			taken := manual.Example(t, page, start)
			left[page] = slices.DeleteFunc(left[page], func(b manual.Block) bool { return b.Code == taken })
		}
	}
	for page, examples := range left {
		if len(examples) == 0 {
			delete(left, page)
		}
	}
	return left
}
