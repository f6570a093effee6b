package keyscmd

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/services/players"
)

func revokeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "revoke NAME",
		Short: "End a backend's tokens, and those that it minted for its users",
		Long: `The realm's players and games stay, and "parlor token NAME" makes a new token for it. To change
tokens without a gap, make and deploy the new one first, and revoke up to a time before it was made.

Run it where players runs. It is kept in players' database, from which every service hears of it within
seconds, so the keys folder need not be shared or writable.`,
		Example: `  parlor keys revoke my-site
  parlor keys revoke my-site --up-to 2026-12-01T00:00:00Z`,
		Args: one("NAME, as given to `parlor token`"),
	}
	upToText := cmd.Flags().String("up-to", "", "end only the tokens made up to this `time`, such as 2026-12-01T00:00:00Z (default now)")
	settings := databaseFlags(cmd)
	return onKeys(cmd, settings, func(_ auth.Keys, _ []int, args []string) error {
		upTo, err := pastTime(*upToText)
		if err != nil {
			return err
		}
		if err = revoke(cmd, settings, args[0], upTo); err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "The tokens made for %s up to %s are void.\n", args[0], upTo.UTC().Format(time.RFC3339))
		}
		return err
	})
}

func pastTime(text string) (time.Time, error) {
	if text == "" {
		return time.Now(), nil
	}
	at, err := time.Parse(time.RFC3339, text)
	switch {
	case err != nil:
		return at, fmt.Errorf("--up-to is %q, not a time such as 2026-12-01T00:00:00Z", text)
	case at.After(time.Now()):
		return at, fmt.Errorf("--up-to %s has not come yet, so it would void new tokens too", text)
	}
	return at, nil
}

func databaseFlags(cmd *cobra.Command) *system.Settings {
	settings := newSettings()
	settings.AddDatabaseFlags(cmd.Flags())
	return settings
}

// hasDatabase reports whether the flags lead to the players service's database. With --keys alone they
// do not, since the default data folder may be another server's.
func hasDatabase(cmd *cobra.Command, settings *system.Settings) bool {
	if settings.DatabaseURL != "" {
		return true
	}
	file, err := os.Stat(store.SQLitePath(settings.Data, "players"))
	return err == nil && file.Size() > 0 && (settings.Keys == "" || cmd.Flags().Changed("data"))
}

// revoke writes to the keys folder and to the database, of which one is enough. Players stores a file
// when it next runs, and the database serves where the folder cannot be written.
func revoke(cmd *cobra.Command, settings *system.Settings, name string, upTo time.Time) error {
	if err := auth.CheckRevocation(name, upTo); err != nil {
		return err
	}
	fileErr := settings.KeyFolder().Revoke(name, upTo)
	if !hasDatabase(cmd, settings) {
		if fileErr != nil {
			return fmt.Errorf("%w; to revoke without writing there, give the --database-url or --data that players has", fileErr)
		}
		return nil
	}
	stored, err := players.OpenRevocations(cmd.Context(), settings.Store())
	if err == nil {
		err = errors.Join(stored.Add(cmd.Context(), name, upTo), stored.Close())
	}
	if err != nil && fileErr == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "The revocation is only in %s, until players stores it: %v\n", settings.KeyFolder(), err)
		return nil
	}
	return err
}

// allRevocations joins those in the keys folder with those in the database.
func allRevocations(cmd *cobra.Command, settings *system.Settings) (map[string]time.Time, error) {
	revoked, err := settings.KeyFolder().Revocations()
	if err != nil || !hasDatabase(cmd, settings) {
		return revoked, err
	}
	database, err := players.OpenRevocations(cmd.Context(), settings.Store())
	if err != nil {
		return nil, err
	}
	stored, err := database.List(cmd.Context())
	for name, upTo := range stored {
		if upTo.After(revoked[name]) {
			revoked[name] = upTo
		}
	}
	return revoked, errors.Join(err, database.Close())
}
