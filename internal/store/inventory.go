package store

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/parlor/parlor/internal/wholefile"
)

// An Inventory is a data folder's record of the SQLite databases that it has held, by which a lost one
// is told from one that is yet to be made. It is a subfolder with an empty file for each.
type Inventory struct{ Dir string }

// firstDatabases are those of the first release, which kept no inventory.
var firstDatabases = []string{"players", "mastermind", "memory", "sudoku", "connect4"}

func (i Inventory) folder() string           { return filepath.Join(i.Dir, "inventory") }
func (i Inventory) entry(name string) string { return filepath.Join(i.folder(), name) }

// Lost returns those of one process's databases that have been there, and now are missing or empty.
// It looks in the opposite order to that in which a first start makes things, so that it can run beside one.
func (i Inventory) Lost(ctx context.Context, names ...string) ([]string, error) {
	var absent, lost []string
	for _, name := range names {
		listed := exists(i.entry(name))
		present, err := HasTables(ctx, SQLitePath(i.Dir, name))
		if err != nil {
			return nil, err
		}
		if !present {
			absent = append(absent, name)
		}
		if !present && listed {
			lost = append(lost, name)
		}
	}
	// Without an inventory, the signs are an empty file, or the process's other databases: it made them all at once.
	suspects := slices.DeleteFunc(slices.Clone(absent), func(name string) bool {
		hasSiblings := len(absent) < len(names) && slices.Contains(firstDatabases, name)
		return !hasSiblings && !exists(SQLitePath(i.Dir, name))
	})
	if !exists(i.folder()) {
		return suspects, nil
	}
	return lost, nil
}

// Begin must come before the folder's first database, so that a start that is cut short does not look like a loss.
func (i Inventory) Begin() error { return os.MkdirAll(i.folder(), 0o700) }

// Add records a database that exists.
func (i Inventory) Add(name string) error {
	return wholefile.Create(i.entry(name), nil, wholefile.Secret)
}

// Occupy shows that this process serves a database, until it calls leave or dies, and reports whether
// another one does too. On a disk without locks it sees no other.
func (i Inventory) Occupy(name string) (shared bool, leave func() error) {
	lock := flock.New(i.entry(name))
	alone, err := lock.TryLock()
	if err == nil && lock.Unlock() == nil {
		_, _ = lock.TryRLock() // without it, a later process only misses its warning
	}
	return err == nil && !alone, lock.Close
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
