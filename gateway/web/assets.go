package web

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

const assetsPrefix = "/assets/"

// The system's own table is not used: on Windows it can call JavaScript plain text, which browsers refuse to run.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// assets are served under /assets/<version>/, where the version is a hash of them all. A browser can therefore
// keep them for ever, and modules can import each other by relative paths.
type assets struct {
	version string
	files   map[string]*file
}

func loadAssets(source fs.FS) (*assets, error) {
	a := &assets{files: map[string]*file{}}
	hash := sha256.New()
	err := fs.WalkDir(source, "assets", func(name string, entry fs.DirEntry, err error) error {
		contentType, served := contentTypes[path.Ext(name)]
		if err != nil || entry.IsDir() || !served {
			return err
		}
		body, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		f := newFile(contentType, body)
		a.files[strings.TrimPrefix(name, "assets/")] = f
		fmt.Fprintln(hash, name, f.etag)
		return nil
	})
	a.version = fmt.Sprintf("%x", hash.Sum(nil)[:5])
	return a, err
}

// find returns the asset at a URL's path, or nil. Another version's path is served too, but not to be kept: during
// an upgrade, a page from one replica may ask another for its assets.
func (a *assets) find(urlPath string) (found *file, immutable bool) {
	rest, ok := strings.CutPrefix(urlPath, assetsPrefix)
	if !ok {
		return nil, false
	}
	version, name, _ := strings.Cut(rest, "/")
	return a.files[name], version == a.version
}

func (a *assets) url(name string) (string, error) {
	if a.files[name] == nil {
		return "", fmt.Errorf("there is no asset %q", name)
	}
	return assetsPrefix + a.version + "/" + name, nil
}

var importStatement = regexp.MustCompile(`(?m)^import\s[^;"]*"(\.[^"]+)";`)

// modules lists a script and all that it imports. A page names them all at once, which saves the browser a round
// trip for each level of imports.
func (a *assets) modules(script string) ([]string, error) {
	names := []string{script}
	for i := 0; i < len(names); i++ {
		module := a.files[names[i]]
		if module == nil {
			return nil, fmt.Errorf("there is no module %q", names[i])
		}
		for _, match := range importStatement.FindAllSubmatch(module.plain, -1) {
			if name := path.Join(path.Dir(names[i]), string(match[1])); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}
