// Package mcpcmd is `parlor mcp`: the games and solvers as an assistant's tools, on standard input and output.
package mcpcmd

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/cmd/internal/serverlink"
	"github.com/parlor/parlor/gateway"
	"github.com/parlor/parlor/internal/system"
)

// Command returns the command.
func Command() *cobra.Command {
	server, flags := serverlink.Server{Folder: "mcp"}, pflag.NewFlagSet("server", pflag.ContinueOnError)
	server.AddFlags(flags)
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Let an assistant play and use the solvers, by the Model Context Protocol",
		Long:  "The assistant's program starts this command, and talks to it on standard input and output. Without --server, it runs a private server.",
		Example: `  parlor mcp
  PARLOR_TOKEN=… parlor mcp --server 127.0.0.1:50051`,
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return server.FromEnvironment(flags) },
		RunE: func(cmd *cobra.Command, _ []string) error {
			link, err := server.Connect(cmd.Context())
			if err != nil {
				return err
			}
			defer link.Close()
			var services []gateway.Service
			for _, service := range system.Everything().Services {
				services = append(services, gateway.Service{Name: service.Name, Conn: link.Conn})
			}
			return gateway.MCPServer(services, cli.Version()).Run(cmd.Context(), &mcp.StdioTransport{})
		},
	}
	cmd.Flags().AddFlagSet(flags)
	return cmd
}
