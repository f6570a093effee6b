// Package wholefile writes files that appear all at once and outlast a power cut.
package wholefile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Access is the permissions of a file, and of the folders that are made for it.
type Access struct{ file, dir fs.FileMode }

var (
	// Secret is for the owner alone.
	Secret = Access{file: 0o600, dir: 0o700}
	// Readable lets anyone read.
	Readable = Access{file: 0o644, dir: 0o755}
)

// link is os.Link, but in the test of a disk that has no hard links.
var link = os.Link

// Create makes a file. If the path is taken, the file there stays.
func Create(path string, content []byte, access Access) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return write(path, content, access, func(draft, path string) error {
		if err := link(draft, path); err == nil || errors.Is(err, fs.ErrExist) {
			return nil
		}
		// exFAT and many shares have no hard links. There, of two that race to create, the last may win.
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		return os.Rename(draft, path)
	})
}

// Replace makes or changes a file. It writes nothing if the content is already there.
func Replace(path string, content []byte, access Access) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return write(path, content, access, os.Rename)
}

func write(path string, content []byte, access Access, place func(draft, path string) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, access.dir); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".draft-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_ = draft.Chmod(access.file) // a disk without permissions may refuse; a draft starts out private
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := place(draft.Name(), path); err != nil {
		return err
	}
	// The new name must outlast a power cut, where the system can promise that: Windows cannot.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}
