// Package keyscmd holds the commands that work on a deployment's keys: `parlor token` and `parlor keys`.
package keyscmd

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/system"
)

// An action is a command's work on the keys folder that its flags name, whose keys have these numbers.
type action func(keys auth.Keys, numbers []int, args []string) error

func newSettings() *system.Settings { return new(system.Defaults(system.Plan{})) }

// onFolder gives cmd the flags that name a keys folder, which may be empty, and makes it run there.
func onFolder(cmd *cobra.Command, settings *system.Settings, run action) *cobra.Command {
	settings.AddFolderFlags(cmd.Flags())
	cmd.PreRunE = cli.FromEnvironment
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if settings.Data == "" && settings.Keys == "" {
			return errors.New("there is no home folder to find the keys in; name a folder with --data or --keys")
		}
		numbers, err := settings.KeyFolder().Numbers()
		if err != nil {
			return err
		}
		return run(settings.KeyFolder(), numbers, args)
	}
	return cmd
}

// onKeys is onFolder for a folder that has keys. Unlike `parlor token` it never makes the first, so
// that a revocation cannot seem to work on a mistyped folder.
func onKeys(cmd *cobra.Command, settings *system.Settings, run action) *cobra.Command {
	return onFolder(cmd, settings, func(keys auth.Keys, numbers []int, args []string) error {
		if len(numbers) == 0 {
			return fmt.Errorf("%s has no keys; give the --data or --keys that the server has", keys)
		}
		err := run(keys, numbers, args)
		if errors.Is(err, syscall.EROFS) {
			return fmt.Errorf("%w; if these keys are mounted from a Secret, change the folder that it was made from, and replace the Secret", err)
		}
		return err
	})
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
