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
func FromEnvironment(cmd *cobra.Command, _ []string) error { return FlagsFromEnvironment(cmd.Flags()) }

// FlagsFromEnvironment is FromEnvironment for only some of a command's flags.
func FlagsFromEnvironment(flags *pflag.FlagSet) error {
	var failures []error
	flags.VisitAll(func(flag *pflag.Flag) {
		// --help and --version are no settings, and PARLOR_VERSION is a likely name for an image's tag.
		if flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil {
			return
		}
		name := "PARLOR_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed {
			if err := flags.Set(flag.Name, value); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", name, err))
			}
		}
	})
	return errors.Join(failures...)
}
