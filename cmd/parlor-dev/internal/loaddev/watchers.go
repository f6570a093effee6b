package loaddev

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
)

const (
	streamsPerConnection = 100
	// movers make moves at once, each waiting for its watcher before the next.
	movers = 8
)

// nextView waits for the next view in a stream.
type nextView func() error

func watchersCommand(o *options) *cobra.Command {
	var count int
	var rest bool
	cmd := &cobra.Command{
		Use:     "watchers",
		Short:   "Time a move's way to its watcher among many, and weigh a watcher",
		Example: "  parlor-dev load watchers --count 10000 --rest",
		Args:    cobra.NoArgs,
		RunE: o.onServer(func(ctx context.Context, out io.Writer, s *server) error {
			if count < 1 {
				return errors.New("--count must be above 0")
			}
			return measureWatchers(ctx, out, s, count, rest)
		}),
	}
	cmd.Flags().IntVar(&count, "count", 10_000, "watchers, each on its own game")
	cmd.Flags().BoolVar(&rest, "rest", false, "watch by Server-Sent Events, each on its own connection, instead of gRPC")
	return cmd
}

func measureWatchers(ctx context.Context, out io.Writer, s *server, count int, rest bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	games, err := s.newGames(ctx, count, 1)
	if err != nil {
		return err
	}
	conns := make([]*grpc.ClientConn, 1+count/streamsPerConnection)
	for i := range conns {
		if conns[i], err = s.dial(client.WithToken(s.token)); err != nil {
			return err
		}
	}
	before, err := s.footprint(ctx)
	if err != nil {
		return err
	}

	watchers := make([]nextView, count)
	// The streams take the outer context, because they outlive this step.
	if err := each(ctx, count, s.callers, func(_ context.Context, i int) (err error) {
		if rest {
			watchers[i], err = s.watchByREST(ctx, games[i])
		} else {
			watchers[i], err = watch(ctx, conns[i%len(conns)], games[i])
		}
		if err != nil {
			return err
		}
		return watchers[i]()
	}); err != nil {
		return err
	}
	took := make([]time.Duration, count)
	if err := each(ctx, count, movers, func(ctx context.Context, i int) error {
		start := time.Now()
		if err := s.drop(ctx, games[i], 0); err != nil {
			return err
		}
		err := watchers[i]()
		took[i] = time.Since(start)
		return err
	}); err != nil {
		return err
	}
	after, err := s.footprint(ctx)

	table := timing.NewTable(out, "watchers\tp50\tp99\tresident each\theap\tstacks")
	fmt.Fprintf(table, "%d\t%s\t%s\n", count, percentiles(took), after.growthSince(before, count))
	return cmp.Or(err, table.Flush())
}

func watch(ctx context.Context, conn *grpc.ClientConn, g game) (nextView, error) {
	stream, err := connect4v1.NewConnect4ServiceClient(conn).WatchGame(client.AsPlayer(ctx, g.user), &connect4v1.WatchGameRequest{Id: g.id})
	return func() error {
		_, err := stream.Recv()
		return err
	}, err
}

func (s *server) watchByREST(ctx context.Context, g game) (nextView, error) {
	events, err := s.open(ctx, http.MethodGet, s.HTTP+"/v1/connect4/games/"+g.id+":watch", g.user, "")
	if err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(events)
	return func() error {
		for lines.Scan() && lines.Text() != "event: error" {
			if strings.HasPrefix(lines.Text(), "data:") {
				return nil
			}
		}
		return cmp.Or(lines.Err(), errors.New("a watcher's stream has ended"))
	}, nil
}
