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
	var profiles, beside string
	cmd := &cobra.Command{
		Use:     "calls",
		Short:   "Compare a Verify and a durable move, by gRPC and REST, with a bare health call",
		Example: "  parlor-dev load calls --database-url postgres://postgres@127.0.0.1/postgres",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return compareCalls(cmd.Context(), cmd.OutOrStdout(), o, profiles, beside)
		},
	}
	cmd.Flags().StringVar(&profiles, "profiles", "", "afterwards, write the server's CPU profile of each case into this `folder`")
	cmd.Flags().StringVar(&beside, "beside", "", "also measure this `parlor` program, such as the last release, by turns")
	return cmd
}

func compareCalls(ctx context.Context, out io.Writer, o *options, profiles, beside string) error {
	s, err := startServer(ctx, o)
	if err != nil {
		return err
	}
	defer s.stop()
	trials, err := s.callTrials(ctx, o)
	if err != nil {
		return err
	}
	var others []*trial
	if beside != "" {
		theirs := *o
		theirs.program = beside
		other, err := startServer(ctx, &theirs)
		if err != nil {
			return err
		}
		defer other.stop()
		if others, err = other.callTrials(ctx, o); err != nil {
			return err
		}
	}
	var turns []*trial
	for i, t := range trials {
		if turns = append(turns, t); others != nil {
			turns = append(turns, others[i])
		}
	}
	if err := race(ctx, o, turns...); err != nil {
		return err
	}

	table := newTable(out)
	fmt.Fprintln(table, "call\ta second\tp50\tp99\tratio\tto")
	health, verify, move := trials[0], trials[1], trials[3]
	for i, base := range []*trial{health, health, verify, health, move} {
		t := trials[i]
		fmt.Fprintf(table, "%s\t%.0f\t%s\t%.2f\t%s\n", t.name, t.rate(), percentiles(t.took), t.rate()/base.rate(), base.name)
		if others != nil {
			fmt.Fprintf(table, "\t\t\t\t%.2f\t%s, at %.0f a second\n", t.rate()/others[i].rate(), beside, others[i].rate())
		}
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

func (s *server) callTrials(ctx context.Context, o *options) ([]*trial, error) {
	// Neither of the stateless calls needs a token.
	anonymous, err := client.Dial(s.GRPC)
	if err != nil {
		return nil, err
	}
	s.cleanups = append(s.cleanups, func() { _ = anonymous.Close() })
	sudoku := sudokuv1.NewSudokuServiceClient(anonymous)
	dealt, err := sudoku.Generate(ctx, &sudokuv1.GenerateRequest{Seed: new(int64)})
	if err != nil {
		return nil, err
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
	return []*trial{health, verify, verifyREST, move, moveREST}, nil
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
