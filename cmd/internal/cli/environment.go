package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// FromEnvironment is a PreRunE that gives each flag not on the command line the value of its variable:
// PARLOR_RATE_LIMIT for --rate-limit. An empty variable counts as unset.
func FromEnvironment(cmd *cobra.Command, _ []string) error {
	var failures []error
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		name := "PARLOR_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed {
			if err := cmd.Flags().Set(flag.Name, value); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", name, err))
			}
		}
	})
	return errors.Join(failures...)
}
