package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by the linker in `make dist`. Other builds have the version that Go records.
var release string

// Version returns the version of this program: a tag, a pseudo-version, or "(devel)".
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}

func addVersion(root *cobra.Command) {
	root.Version = fmt.Sprintf("%s %s %s/%s", Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	line := root.Name() + " " + root.Version + "\n"
	root.SetVersionTemplate(line)
	root.AddCommand(&cobra.Command{
		Use:     "version",
		Short:   "Print the version, the Go that built it, and the platform",
		Example: "  " + root.Name() + " version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), line)
			return err
		},
	})
}
