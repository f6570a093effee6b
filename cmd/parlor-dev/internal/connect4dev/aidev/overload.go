package aidev

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
)

// flood sends calls at a steady rate, whether or not the earlier ones have been answered.
type flood struct {
	replica             *replica
	factor              uint
	duration, timeLimit time.Duration

	mu                      sync.Mutex
	served, refused, health timing.Samples
}

func overloadCommand(r *replica) *cobra.Command {
	f := flood{replica: r}
	var pid int
	cmd := &cobra.Command{
		Use:   "overload",
		Short: "Send more searches than the replica can serve, and watch refusals, health and memory",
		Long: `Every call analyzes a board too large to solve, and so holds a core for its whole time limit.
Peak memory is read from /proc, so it is reported on Linux only.`,
		Example: "  parlor-dev connect4-ai overload\n  parlor-dev connect4-ai overload --address 127.0.0.1:50051 --pid 4242",
		Args:    cobra.NoArgs,
		RunE: r.connected(func(cmd *cobra.Command, _ []string) error {
			if err := f.run(cmd.Context()); err != nil {
				return err
			}
			f.report(cmd.OutOrStdout())
			fmt.Fprintf(cmd.OutOrStdout(), "peak memory\t%s\n", peakMemory(pid))
			return nil
		}),
	}
	cmd.Flags().UintVar(&f.factor, "factor", 10, "calls sent for each that the replica can serve")
	cmd.Flags().DurationVar(&f.duration, "duration", 10*time.Second, "how long to send")
	cmd.Flags().DurationVar(&f.timeLimit, "time-limit", 200*time.Millisecond, "search time of each call")
	cmd.Flags().IntVar(&pid, "pid", os.Getpid(), "process whose peak memory to report")
	return cmd
}

func (f *flood) run(ctx context.Context) error {
	calls, ctx := errgroup.WithContext(ctx)
	interval := max(f.timeLimit/time.Duration(max(int(f.factor)*f.replica.cores, 1)), 100*time.Microsecond)
	start := time.Now()
	for n := 0; time.Duration(n)*interval < f.duration && ctx.Err() == nil; n++ {
		time.Sleep(time.Until(start.Add(time.Duration(n) * interval)))
		calls.Go(func() error { return f.search(ctx, n) })
		calls.Go(func() error { return f.checkHealth(ctx) })
	}
	return calls.Wait()
}

func (f *flood) search(ctx context.Context, n int) error {
	const columns = 9
	start := time.Now()
	_, err := f.replica.Analyze(ctx, &connect4aiv1.AnalyzeRequest{
		Columns:   new(int32(columns)),
		Moves:     []int32{int32(1 + n%columns), int32(1 + n/columns%columns)},
		TimeLimit: durationpb.New(f.timeLimit),
	})
	switch status.Code(err) {
	case codes.OK:
		f.record(&f.served, start)
	case codes.ResourceExhausted:
		f.record(&f.refused, start)
	default:
		return err
	}
	return nil
}

func (f *flood) checkHealth(ctx context.Context) error {
	start := time.Now()
	reply, err := grpc_health_v1.NewHealthClient(f.replica.conn).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	if err != nil {
		return fmt.Errorf("health check: %w", err)
	}
	if reply.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
		return fmt.Errorf("health check: %s", reply.GetStatus())
	}
	f.record(&f.health, start)
	return nil
}

func (f *flood) record(kind *timing.Samples, start time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	kind.Since(start)
}

func (f *flood) report(out io.Writer) {
	fmt.Fprintf(out, "served\t%d\t%s\n", len(f.served), f.served)
	fmt.Fprintf(out, "refused\t%d\t%s\n", len(f.refused), f.refused)
	fmt.Fprintf(out, "health checks\t%d\t%s\n", len(f.health), f.health)
}

func peakMemory(pid int) string {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(text), "VmHWM:")
	var kibibytes int
	if _, scanErr := fmt.Sscan(rest, &kibibytes); err != nil || scanErr != nil {
		return "not known"
	}
	return fmt.Sprintf("%d MiB", kibibytes>>10)
}
