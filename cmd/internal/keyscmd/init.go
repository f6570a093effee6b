package keyscmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/auth"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Make a keys folder, with no server",
		Long: `Use it where the servers cannot write their keys, as when they come from a Kubernetes Secret.
It never replaces a private key: where there are some, it only makes the public keys and the service
credential that follow from them.`,
		Example: "  parlor keys init --keys ./keys",
		Args:    cobra.NoArgs,
	}
	return onFolder(cmd, newSettings(), func(keys auth.Keys, _ []int, _ []string) error {
		if err := keys.Ensure(); err != nil {
			return err
		}
		signing, err := keys.Signing()
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "The keys in %s are ready. Key %d signs.\n", keys, signing)
		}
		return err
	})
}
