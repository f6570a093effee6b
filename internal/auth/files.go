package auth

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// access is the permissions of a file and of its folder.
type access struct{ file, dir fs.FileMode }

var (
	secret   = access{file: 0o600, dir: 0o700}
	readable = access{file: 0o644, dir: 0o755}
)

// createFile makes a whole file appear at once. If the path is taken, the file there stays.
func createFile(path string, content []byte, mode access) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	err := placeFile(path, content, mode, os.Link)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// replaceFile changes a whole file at once. It writes nothing if the content is already there.
func replaceFile(path string, content []byte, mode access) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return placeFile(path, content, mode, os.Rename)
}

func placeFile(path string, content []byte, mode access, place func(from, to string) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, mode.dir); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".draft-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Chmod(mode.file), draft.Sync(), draft.Close()); err != nil {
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

// rereadAfter is how long a process may go on with what it last read from the keys folder.
const rereadAfter = time.Second

// recent holds a value read from the keys folder, and reads it again when it is asked for a stale one.
type recent[T any] struct {
	read    func() (T, error)
	reading sync.Mutex
	last    atomic.Pointer[reading[T]]
}

type reading[T any] struct {
	value T
	time  time.Time
}

func (r *recent[T]) get() (T, error) {
	last := r.last.Load()
	if last != nil && time.Since(last.time) < rereadAfter {
		return last.value, nil
	}
	r.reading.Lock()
	defer r.reading.Unlock()
	if newer := r.last.Load(); newer != last && newer != nil {
		return newer.value, nil
	}
	began := time.Now()
	value, err := r.read()
	if err == nil {
		r.last.Store(&reading[T]{value, began})
	}
	return value, err
}

// forget makes the next get read again.
func (r *recent[T]) forget() {
	r.reading.Lock()
	defer r.reading.Unlock()
	r.last.Store(nil)
}
