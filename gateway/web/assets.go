package web

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	assetsPrefix = "/assets/"
	// embedScript is the one asset with an address that never changes, because other sites' pages name it.
	embedScript = "/embed.js"
	// maxAssetBytes limits each of a site's own files, which are all kept in memory.
	maxAssetBytes = 4 << 20
)

// The system's own table is not used: on Windows it can call JavaScript plain text, which browsers refuse to run.
var contentTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".png":   "image/png",
	".webp":  "image/webp",
	".woff2": "font/woff2",
}

// assets are served under /assets/<version>/, where the version is a hash of them all. A browser can therefore
// keep them for ever, and modules can import each other by relative paths.
type assets struct {
	version string
	files   map[string]*file
}

// loadAssets reads the embedded assets, and puts a site's own under "site/".
func loadAssets(own fs.FS) (*assets, error) {
	a := &assets{files: map[string]*file{}}
	shipped, err := fs.Sub(embedded, "assets")
	if err == nil {
		err = a.add(shipped, "")
	}
	if err == nil && own != nil {
		err = a.add(own, "site/")
	}
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(a.files)) {
		fmt.Fprintln(hash, name, a.files[name].etag)
	}
	a.version = fmt.Sprintf("%x", hash.Sum(nil)[:5])
	return a, err
}

func (a *assets) add(source fs.FS, prefix string) error {
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		contentType, served := contentTypes[path.Ext(name)]
		if err != nil || entry.IsDir() || !served {
			return err
		}
		info, err := fs.Stat(source, name)
		if err != nil {
			return err
		}
		if info.Size() > maxAssetBytes {
			return fmt.Errorf("%s has %d bytes, and a file may have %d", name, info.Size(), maxAssetBytes)
		}
		body, err := fs.ReadFile(source, name)
		a.files[prefix+name] = newFile(contentType, body)
		return err
	})
}

// find returns the asset at a URL's path, or nil. Another version's path is served too, but not to be kept: during
// an upgrade, a page from one replica may ask another for its assets.
func (a *assets) find(urlPath string) (found *file, immutable bool) {
	if urlPath == embedScript {
		return a.files["embed.js"], false
	}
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

// modules lists scripts and all that they import. A page names them all at once, which saves the browser a round
// trip for each level of imports.
func (a *assets) modules(scripts ...string) ([]string, error) {
	names := slices.Clone(scripts)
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

// sources joins the text of modules.
func (a *assets) sources(modules []string) (joined []byte) {
	for _, name := range modules {
		joined = append(joined, a.files[name].plain...)
	}
	return joined
}
