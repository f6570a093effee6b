package docs

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// filesEnding returns the text of the project's files whose names end so, by path.
func filesEnding(t *testing.T, suffix string) map[string]string {
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, suffix) {
			files[path] = read(t, path)
		}
		return err
	}))
	require.NotEmpty(t, files)
	return files
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	for page, text := range filesEnding(t, ".md") {
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target, heading := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); assert.NoError(t, err, "in %s", page) && heading != "" {
				assert.Contains(t, anchors(read(t, target)), heading, "in %s, to %s", page, target)
			}
		}
	}
}

func anchors(page string) (all []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\pL\d _-]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		all = append(all, strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

func TestEveryReasonIsInTheManual(t *testing.T) {
	var manual strings.Builder
	for _, text := range filesEnding(t, ".md") {
		manual.WriteString(text)
	}
	refusal := regexp.MustCompile(`refusal\.\w+\("([A-Z_]+)"`)
	var checked int
	for path, source := range filesEnding(t, ".go") {
		// A command's refusals reach people as sentences, without their reasons.
		if strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, filepath.Join(root, "cmd")) {
			continue
		}
		for _, found := range refusal.FindAllStringSubmatch(source, -1) {
			checked++
			if !strings.Contains(manual.String(), "`"+found[1]+"`") {
				t.Errorf("%s, from %s, is in no page", found[1], path)
			}
		}
	}
	assert.Positive(t, checked)
}
