// Package aidev measures the Connect 4 AI as its callers see it: over gRPC.
package aidev

import (
	"net"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/slots"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	"github.com/parlor/parlor/services/connect4ai"
)

// Command returns `parlor-dev connect4-ai`.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "connect4-ai",
		Short: "Measure the Connect 4 AI's strength, latency and behaviour under load",
	}
	var r replica
	flags := cmd.PersistentFlags()
	flags.StringVar(&r.address, "address", "", "gRPC address of a running replica (default: start one in this process)")
	flags.IntVar(&r.tableMiB, "table-mb", 256, "table size in MiB of the replica in this process")
	flags.IntVar(&r.cores, "cores", 0, "cores of the replica (default: all of this machine's)")
	cmd.AddCommand(levelsCommand(&r), perfectCommand(&r), openingsCommand(&r), analyzeCommand(&r), overloadCommand(&r))
	return cmd
}

// replica is the AI under measurement.
type replica struct {
	connect4aiv1.Connect4AIServiceClient

	address         string
	tableMiB, cores int
	conn            *grpc.ClientConn
}

// connected wraps a command's work in a connection to the replica. Unlike client.Dial's it never
// retries, which would hide refusals.
func (r *replica) connected(work func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		pool := slots.New(r.cores)
		r.cores = pool.Cores()
		if r.address == "" {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				return err
			}
			server := rpc.NewServer(rpc.Config{})
			service := connect4ai.New(connect4ai.Config{TableBytes: r.tableMiB << 20, Slots: pool})
			connect4aiv1.RegisterConnect4AIServiceServer(server, service)
			go server.Serve(listener) //nolint:errcheck // the calls fail if it does
			defer server.Stop(0)
			r.address = listener.Addr().String()
		}
		if r.conn, err = grpc.NewClient(r.address, grpc.WithTransportCredentials(insecure.NewCredentials())); err != nil {
			return err
		}
		defer r.conn.Close()
		r.Connect4AIServiceClient = connect4aiv1.NewConnect4AIServiceClient(r.conn)
		return work(cmd, args)
	}
}
