package docs

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/tests/manual"
)

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	pages := manual.Files(t, ".md")
	for page, text := range pages {
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target, heading := page, found[2]
			if found[1] != "" {
				target = path.Join(path.Dir(page), found[1])
			}
			if _, err := os.Stat(path.Join(manual.Root, target)); assert.NoError(t, err, "in %s", page) && heading != "" {
				assert.Contains(t, anchors(pages[target]), heading, "in %s, to %s", page, target)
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
	var pages strings.Builder
	for _, text := range manual.Files(t, ".md") {
		pages.WriteString(text)
	}
	refusal := regexp.MustCompile(`refusal\.\w+\("([A-Z_]+)"`)
	var checked int
	for file, source := range manual.Files(t, ".go") {
		// A command's refusals reach people as sentences, without their reasons.
		if strings.HasSuffix(file, "_test.go") || strings.HasPrefix(file, "cmd/") {
			continue
		}
		for _, found := range refusal.FindAllStringSubmatch(source, -1) {
			checked++
			if !strings.Contains(pages.String(), "`"+found[1]+"`") {
				t.Errorf("%s, from %s, is in no page", found[1], file)
			}
		}
	}
	assert.Positive(t, checked)
}
