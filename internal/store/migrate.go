package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// migrate brings db up to the newest migration in the named folder.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, migrations fs.FS, folder string) error {
	files, err := fs.Sub(migrations, folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("its schema is version %d, but this release knows only up to %d; run a newer release", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}
