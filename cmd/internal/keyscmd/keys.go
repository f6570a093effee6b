package keyscmd

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/auth"
)

// Keys returns `parlor keys`.
func Keys() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "keys",
		Short: "Make and rotate the keys that sign tokens, and revoke backends' tokens",
		Long:  "Run these as the server's user, with its --data or --keys. Running services follow within a second.",
		Example: `  parlor keys rotate
  docker compose exec players parlor keys revoke my-site`,
	}
	cmd.AddCommand(initCommand(), listCommand(), rotateCommand(), retireCommand(), revokeCommand())
	return cmd
}

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the keys, and the backends whose tokens are revoked",
		Example: "  parlor keys list",
		Args:    cobra.NoArgs,
	}
	settings := databaseFlags(cmd)
	return onKeys(cmd, settings, func(keys auth.Keys, numbers []int, _ []string) error {
		revoked, err := allRevocations(cmd, settings)
		if err != nil {
			return err
		}
		signing, err := keys.Signing()
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		for _, number := range numbers {
			use := "verifies"
			if number == signing {
				use = "signs"
			}
			fmt.Fprintf(out, "key\t%d\t%s\n", number, use)
		}
		for _, name := range slices.Sorted(maps.Keys(revoked)) {
			fmt.Fprintf(out, "revoked\t%s\t%s\n", name, revoked[name].UTC().Format(time.RFC3339))
		}
		return nil
	})
}

func rotateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rotate",
		Short:   "Add a key that signs from now on; older tokens stay valid",
		Example: "  parlor keys rotate",
		Args:    cobra.NoArgs,
	}
	return onKeys(cmd, newSettings(), func(keys auth.Keys, _ []int, _ []string) error {
		number, err := keys.Rotate()
		if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "Key %d signs from now on. Older keys verify until you retire them.\n", number)
		}
		return err
	})
}

func retireCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "retire NUMBER",
		Short: "Remove an older key, which ends every token that it signed",
		Long: `A guest whose token ends cannot get back in. Unless the key has leaked, retire it 90 days after
the rotation, when its guests have renewed or lapsed, and give backends new tokens first.`,
		Example: "  parlor keys retire 1",
		Args:    one("NUMBER from `parlor keys list`"),
	}
	return onKeys(cmd, newSettings(), func(keys auth.Keys, _ []int, args []string) error {
		number, err := strconv.Atoi(args[0])
		if err != nil {
			return fmt.Errorf("%q is not a key's number: see `parlor keys list`", args[0])
		}
		if err = keys.Retire(number); err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "Key %d is gone, and its tokens are void.\n", number)
		}
		return err
	})
}
