// Package servecmd holds the commands that run servers: `parlor serve`, and the program of each process.
package servecmd

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/system"
)

const probeTimeout = 3 * time.Second

// Command returns `parlor serve`.
func Command() *cobra.Command {
	cmd := newCommand("parlor serve", system.Everything())
	cmd.Short = "Run all four games, the REST gateway and the web client in one process"
	cmd.Example = `  parlor serve
  parlor serve --http :3000 --data /var/lib/parlor
  PARLOR_DATABASE_URL=postgres://parlor@db/parlor parlor serve`
	return cmd
}

// Service returns the program that runs one service alone.
func Service(service system.Service) *cobra.Command {
	plan := system.Plan{Services: []system.Service{service}}
	cmd := newCommand(plan.Name(), plan)
	cmd.Short = fmt.Sprintf("Run Parlor's %s service", service.Name)
	cmd.Example = fmt.Sprintf("  %s --grpc :50051 --keys /keys --admin :9090", plan.Name())
	return cmd
}

// Gateway returns the program that runs the gateway alone.
func Gateway() *cobra.Command {
	plan := system.Plan{Gateway: true}
	cmd := newCommand(plan.Name(), plan)
	cmd.Short = "Run Parlor's REST gateway and web client"
	cmd.Example = "  parlor-gateway --http :3000 --memory-address memory:50051"
	return cmd
}

// newCommand returns the command that is typed as path.
func newCommand(path string, plan system.Plan) *cobra.Command {
	settings := system.Defaults(plan)
	cmd := &cobra.Command{
		Use:               strings.TrimPrefix(path, "parlor "),
		Args:              cobra.NoArgs,
		PersistentPreRunE: cli.FromEnvironment,
		RunE:              func(cmd *cobra.Command, _ []string) error { return run(cmd, plan, settings) },
	}
	cmd.CompletionOptions.DisableDefaultCmd = true
	cmd.SetUsageTemplate(cmd.UsageTemplate() + "\nEach flag is also a variable: PARLOR_LOG_LEVEL for --log-level.\n")
	settings.AddFlags(plan, cmd.PersistentFlags())
	cmd.AddCommand(&cobra.Command{
		Use:     "health",
		Short:   "Exit with status 0 if the server with these settings is running and ready",
		Example: "  " + path + " health",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, cancel := context.WithTimeout(cmd.Context(), probeTimeout)
			defer cancel()
			return system.Probe(ctx, plan, settings)
		},
	})
	return cmd
}

func run(cmd *cobra.Command, plan system.Plan, settings system.Settings) error {
	process, err := system.Start(cmd.Context(), plan, settings, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	slog.SetDefault(process.Log())
	if plan.Gateway || process.DataPlace() != "" { // the AI's memory is for its table
		paceGarbage()
	}

	var where []any
	for _, place := range [][2]string{
		{"http", process.URL()},
		{"grpc", process.GRPCAddress()},
		{"admin", process.AdminURL()},
		{"data", process.DataPlace()},
	} {
		if place[1] != "" {
			where = append(where, place[0], place[1])
		}
	}
	process.Log().Info(plan.Name()+" is ready", append(where, "version", cli.Version())...)
	return process.Wait(cmd.Context())
}
