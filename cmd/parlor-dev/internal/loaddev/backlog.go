package loaddev

import (
	"context"
	"fmt"
	"io"
	"net"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/scratch"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/system"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func backlogCommand(o *options) *cobra.Command {
	var results, games int
	cmd := &cobra.Command{
		Use:   "backlog",
		Short: "Time bots and deadlines while players is away and many results wait for it",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return measureBacklog(cmd.Context(), cmd.OutOrStdout(), o, results, max(games, 1))
		},
	}
	cmd.Flags().IntVar(&results, "results", 50_000, "results left waiting")
	cmd.Flags().IntVar(&games, "games", 200, "games timed, of each kind")
	return cmd
}

func measureBacklog(ctx context.Context, out io.Writer, o *options, results, games int) error {
	// This port stands for a players service that has hung: connections open, and nothing answers.
	players, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer players.Close()
	alone := scratch.Server{Plan: system.Plan{Services: []system.Service{system.Memory()}}, Settings: system.Embedded(""), Logs: io.Discard, Realm: "load"}
	*alone.Settings.Addresses["players"] = players.Addr().String()
	var database server
	defer database.stop()
	if alone.Settings.DatabaseURL, err = database.scratchDatabase(ctx, o.databaseURL); err != nil {
		return err
	}
	return alone.Run(ctx, func(conn *grpc.ClientConn) error {
		return timeBesideBacklog(ctx, out, gameclient.Client{Game: catalog.Memory, Conn: conn}, o.callers, results, games)
	})
}

func timeBesideBacklog(ctx context.Context, out io.Writer, memory gameclient.Client, callers, results, games int) error {
	err := each(ctx, results, callers, func(ctx context.Context, i int) error {
		ctx = client.AsPlayer(ctx, strconv.Itoa(i))
		game, err := memory.Create(ctx, nil, "")
		if err == nil {
			_, err = memory.Resign(ctx, game.GetId(), "")
		}
		return err
	})
	if err != nil {
		return err
	}

	table := timing.NewTable(out, "late by\tresults waiting\tp50\tp99\tworst")
	for _, work := range []struct {
		name  string
		due   time.Duration
		start *memoryv1.CreateGameRequest
	}{
		{"bot's turn", 0, &memoryv1.CreateGameRequest{Bot: &matchv1.Bot{MovesFirst: true}}},
		{"deadline", time.Second, &memoryv1.CreateGameRequest{Match: &matchv1.MatchOptions{TurnLimit: durationpb.New(time.Second)}}},
	} {
		late := make(timing.Samples, games)
		err := each(client.AsPlayer(ctx, "timed"), games, 20, func(ctx context.Context, i int) error {
			took, err := untilSecondVersion(ctx, memory, work.start)
			late[i] = took - work.due
			return err
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%d\t%s\t%.2f ms\n", work.name, results, percentiles(late), late.At(100).Seconds()*1000)
	}
	return table.Flush()
}

// untilSecondVersion starts a game, and returns how long after its start a watcher sees it change.
func untilSecondVersion(ctx context.Context, games gameclient.Client, start *memoryv1.CreateGameRequest) (took time.Duration, err error) {
	game, err := games.Create(ctx, start, "")
	if err != nil {
		return 0, err
	}
	ctx, stop := context.WithTimeout(ctx, 2*time.Minute)
	defer stop()
	err = games.Watch(ctx, game.GetId(), func(view gameclient.View) {
		if view.GetVersion() > 1 && took == 0 {
			took = time.Since(game.GetMatch().GetStartTime().AsTime())
			stop()
		}
	})
	if took > 0 {
		return took, nil
	}
	return 0, err
}
