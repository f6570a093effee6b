// Package keyscmd holds the commands that work on a deployment's keys: `parlor token` and `parlor keys`.
package keyscmd

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/system"
)

// opener returns the folder that the flags name, and the numbers of its keys.
type opener func() (auth.Keys, []int, error)

func folderFlags(cmd *cobra.Command) opener {
	return folderFlagsFor(cmd, new(system.Defaults(system.Plan{})))
}

func folderFlagsFor(cmd *cobra.Command, settings *system.Settings) opener {
	settings.AddFolderFlags(cmd.Flags())
	cmd.PreRunE = cli.FromEnvironment
	return func() (auth.Keys, []int, error) {
		if settings.Data == "" && settings.Keys == "" {
			return "", nil, errors.New("there is no home folder to find the keys in; name a folder with --data or --keys")
		}
		numbers, err := settings.KeyFolder().Numbers()
		return settings.KeyFolder(), numbers, err
	}
}

// one wants a single argument, and says what it is.
func one(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one %s, and was given %d", cmd.Name(), what, len(args))
		}
		return nil
	}
}
