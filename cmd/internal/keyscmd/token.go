package keyscmd

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/auth"
)

// Token returns `parlor token`.
func Token() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "token NAME",
		Short: "Print a token for a backend, such as a site or a chat bot",
		Long: `NAME is the backend's realm: its players, games and daily puzzles are apart from all others'.
Another token for the same NAME reaches the same realm. A token lasts until "parlor keys revoke NAME".

Give the --data or --keys that the server has. It need not be running.`,
		Example: `  parlor token my-site
  parlor token my-site --data /var/lib/parlor
  docker compose exec -T players parlor token my-site`,
		Args: one("NAME, such as my-site"),
	}
	return onFolder(cmd, newSettings(), func(keys auth.Keys, numbers []int, args []string) error {
		if err := auth.CheckBackendName(args[0]); err != nil {
			return err
		}
		if len(numbers) == 0 {
			if err := keys.Ensure(); err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Made the first key in %s. Only a server with this folder will take the token.\n", keys)
		}
		token, err := keys.BackendToken(args[0], time.Now())
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), token)
		return err
	})
}
