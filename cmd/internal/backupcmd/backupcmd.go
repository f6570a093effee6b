// Package backupcmd holds `parlor backup`.
package backupcmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
)

// players is copied after the games. Then it has every result that a game's copy takes as
// delivered, and every deletion that one has heard of.
const players = "players"

func databases() (names []string) {
	for _, game := range catalog.Games {
		names = append(names, game.Name)
	}
	return append(names, players)
}

// Command returns `parlor backup`.
func Command() *cobra.Command {
	settings := system.Defaults(system.Plan{})
	cmd := &cobra.Command{
		Use:   "backup FOLDER",
		Short: "Copy a SQLite deployment and its keys, while it runs",
		Long: `FOLDER must be new or empty. It becomes a data folder like any other: to restore, serve a copy of it.
It holds the private keys and the games' secrets, so keep it as safe as the server.
For PostgreSQL, see docs/backup.md.`,
		Example: `  parlor backup /backups/monday --data /var/lib/parlor
  parlor serve --data /backups/monday`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("backup takes one FOLDER to copy to")
			}
			return nil
		},
		PreRunE: cli.FromEnvironment,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkSource(settings); err != nil {
				return err
			}
			copied, err := backUp(cmd.Context(), settings, args[0])
			for _, path := range copied {
				fmt.Fprintln(cmd.OutOrStdout(), path)
			}
			return err
		},
	}
	settings.AddFolderFlags(cmd.Flags())
	return cmd
}

func checkSource(settings system.Settings) error {
	// Files left from before a move to PostgreSQL must not pass for a backup.
	if os.Getenv("PARLOR_DATABASE_URL") != "" {
		return errors.New("PARLOR_DATABASE_URL is set, so the data is in PostgreSQL: use pg_dump, as docs/backup.md shows")
	}
	path := store.SQLitePath(settings.Data, players)
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no %s: give the --data that the server has, or for PostgreSQL see docs/backup.md", path)
	}
	return err
}

// backUp returns the paths that it made. It works in a draft folder, so that a copy which was cut
// short cannot be mistaken for a backup.
func backUp(ctx context.Context, settings system.Settings, folder string) ([]string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	if entries, err := os.ReadDir(folder); err != nil {
		return nil, err
	} else if len(entries) > 0 {
		return nil, fmt.Errorf("%s is not empty, and a backup overwrites nothing: name a new folder", folder)
	}
	// The draft is inside the folder, which may be a mount point.
	draft, err := os.MkdirTemp(folder, "unfinished-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft)
	if err := copyAll(ctx, settings, draft); err != nil {
		return nil, err
	}
	return moveAll(draft, folder)
}

func copyAll(ctx context.Context, settings system.Settings, folder string) error {
	for _, name := range databases() {
		from, to := store.SQLitePath(settings.Data, name), store.SQLitePath(folder, name)
		if lost, err := (store.Inventory{Dir: settings.Data}).Lost(ctx, name); err != nil {
			return err
		} else if len(lost) > 0 {
			return fmt.Errorf("%s is missing or empty, so a backup would not be whole: keep your older ones", from)
		}
		if _, err := os.Stat(from); errors.Is(err, fs.ErrNotExist) {
			continue // this deployment does not run that game
		}
		if err := store.Backup(ctx, from, to); err != nil {
			return fmt.Errorf("copy %s: %w", from, err)
		}
		if err := (store.Inventory{Dir: folder}).Add(name); err != nil {
			return err
		}
	}
	if err := settings.KeyFolder().CopyTo(auth.Keys(filepath.Join(folder, "keys"))); err != nil {
		return fmt.Errorf("copy the keys (give the server's --keys if it has one): %w", err)
	}
	return nil
}

func moveAll(from, to string) (moved []string, err error) {
	entries, err := os.ReadDir(from)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		path := filepath.Join(to, entry.Name())
		if err := os.Rename(filepath.Join(from, entry.Name()), path); err != nil {
			return nil, err
		}
		moved = append(moved, path)
	}
	return moved, nil
}
