// Package manual lets tests run the manual's examples as they are written there.
//
// An example is a fenced block of code. A comment in it that starts with → is a promise: it shows what the
// lines before it print, with … for what it leaves out. An example that starts with "$ " is a transcript, in
// which the lines below each command are such a promise, except for those after "> ", which are typed in.
//
// A block that is indented instead is a method: the command that measures a figure.
package manual

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Root is the top of the repository, as the test packages beside this one see it.
const Root = "../.."

var (
	fenced   = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	indented = regexp.MustCompile(`(?m)^    (.*\n)`)
)

// A Block is one example, with the language that its fence names.
type Block struct{ Language, Code string }

// Files returns the text of the project's files whose names end so, by their paths from Root.
func Files(t testing.TB, suffix string) map[string]string {
	files, project := map[string]string{}, os.DirFS(Root)
	require.NoError(t, fs.WalkDir(project, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, suffix) {
			return err
		}
		text, err := fs.ReadFile(project, path)
		files[path] = string(text)
		return err
	}))
	require.NotEmpty(t, files)
	return files
}

// Examples returns the examples in a page's text.
func Examples(text string) (blocks []Block) {
	for _, found := range fenced.FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, Block{Language: found[1], Code: found[2]})
	}
	return blocks
}

// Example returns the one example of a page that starts with these words. Give both as literals: tests/docs
// looks for such calls, and so knows that every example has a test.
func Example(t testing.TB, page, start string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(Root, page))
	require.NoError(t, err)
	matching := slices.DeleteFunc(Examples(string(text)), func(b Block) bool { return !strings.HasPrefix(b.Code, start) })
	require.Len(t, matching, 1, "the examples of %s that start with %q", page, start)
	return matching[0].Code
}

// Methods returns the methods in a page's text, as one script.
func Methods(text string) (script string) {
	for _, line := range indented.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
		script += line[1]
	}
	return script
}
