package loaddev

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/parlor/parlor/client"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func callsCommand(o *options) *cobra.Command {
	var profiles string
	cmd := &cobra.Command{
		Use:     "calls",
		Short:   "Compare a Verify and a durable move, by gRPC and REST, with a bare health call",
		Example: "  parlor-dev load calls --database-url postgres://postgres@127.0.0.1/postgres",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return compareCalls(cmd.Context(), cmd.OutOrStdout(), o, profiles)
		},
	}
	cmd.Flags().StringVar(&profiles, "profiles", "", "afterwards, write the server's CPU profile of each case into this `folder`")
	return cmd
}

func compareCalls(ctx context.Context, out io.Writer, o *options, profiles string) error {
	s, err := startServer(ctx, o)
	if err != nil {
		return err
	}
	defer s.stop()
	// Neither of the stateless calls needs a token.
	anonymous, err := client.Dial(s.GRPC)
	if err != nil {
		return err
	}
	defer anonymous.Close()
	sudoku := sudokuv1.NewSudokuServiceClient(anonymous)
	dealt, err := sudoku.Generate(ctx, &sudokuv1.GenerateRequest{Seed: new(int64)})
	if err != nil {
		return err
	}
	solved := &sudokuv1.VerifyRequest{Problem: dealt.GetPuzzles()[0].GetProblem(), Solution: dealt.GetPuzzles()[0].GetAnswer()}
	solvedJSON := protojson.MarshalOptions{}.Format(solved)

	health := &trial{name: "health", call: func(ctx context.Context, _ int) error {
		_, err := grpc_health_v1.NewHealthClient(anonymous).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
		return err
	}}
	verify := &trial{name: "verify", call: func(ctx context.Context, _ int) error {
		_, err := sudoku.Verify(ctx, solved)
		return err
	}}
	verifyREST := &trial{name: "verify by REST", call: func(ctx context.Context, _ int) error {
		return s.fetch(ctx, io.Discard, http.MethodPost, s.HTTP+"/v1/sudoku:verify", "", solvedJSON)
	}}
	move := &trial{name: "move", call: s.playing(o.callers, s.drop)}
	moveREST := &trial{name: "move by REST", call: s.playing(o.callers, s.dropByREST)}
	trials := []*trial{health, verify, verifyREST, move, moveREST}
	if err := race(ctx, o, trials...); err != nil {
		return err
	}

	table := newTable(out)
	fmt.Fprintln(table, "call\ta second\tp50\tp99\tratio\tto")
	base := map[*trial]*trial{health: health, verify: health, move: health, verifyREST: verify, moveREST: move}
	for _, t := range trials {
		fmt.Fprintf(table, "%s\t%.0f\t%s\t%.2f\t%s\n", t.name, t.rate(), percentiles(t.took), t.rate()/base[t].rate(), base[t].name)
	}
	if err := table.Flush(); err != nil || profiles == "" {
		return err
	}
	for _, t := range trials {
		if err := s.profile(ctx, t, o.callers, profiles); err != nil {
			return err
		}
	}
	return nil
}

func (s *server) profile(ctx context.Context, t *trial, callers int, folder string) error {
	var profile bytes.Buffer
	var both errgroup.Group
	both.Go(func() error { return t.round(ctx, callers, 2*time.Second) })
	both.Go(func() error {
		return s.fetch(ctx, &profile, http.MethodGet, s.Admin+"/debug/pprof/profile?seconds=2", "", "")
	})
	if err := both.Wait(); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, strings.ReplaceAll(t.name, " ", "-")+".pprof"), profile.Bytes(), 0o644)
}
