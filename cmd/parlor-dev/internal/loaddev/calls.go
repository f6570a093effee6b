package loaddev

import (
	"bytes"
	"cmp"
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

	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func callsCommand(o *options) *cobra.Command {
	var beside string
	cmd := &cobra.Command{
		Use:     "calls",
		Short:   "Compare a Verify and a durable move, by gRPC and REST, with a bare health call",
		Example: "  parlor-dev load calls --database-url postgres://postgres@127.0.0.1/postgres",
		Args:    cobra.NoArgs,
		RunE:    o.onServer(func(ctx context.Context, out io.Writer, s *server) error { return compareCalls(ctx, out, s, beside) }),
	}
	o.profilesFlag(cmd)
	cmd.Flags().StringVar(&beside, "beside", "", "also measure this `parlor` program, such as the last release, by turns")
	return cmd
}

func compareCalls(ctx context.Context, out io.Writer, s *server, beside string) error {
	trials, err := s.callTrials(ctx)
	if err != nil {
		return err
	}
	var others []*trial
	if beside != "" {
		theirs := *s.options
		theirs.program = beside
		other, err := startServer(ctx, &theirs)
		if err != nil {
			return err
		}
		defer other.stop()
		if others, err = other.callTrials(ctx); err != nil {
			return err
		}
	}
	var turns []*trial
	for i, t := range trials {
		if turns = append(turns, t); others != nil {
			turns = append(turns, others[i])
		}
	}
	if err := race(ctx, s.options, turns...); err != nil {
		return err
	}

	table := timing.NewTable(out, "call\ta second\tp50\tp99\tratio\tto")
	health, verify, move := trials[0], trials[1], trials[3]
	for i, base := range []*trial{health, health, verify, health, move} {
		t := trials[i]
		fmt.Fprintf(table, "%v\t%.2f\t%s\n", t, t.rate()/base.rate(), base.name)
		if others != nil {
			fmt.Fprintf(table, "\t\t\t\t%.2f\t%s, at %.0f a second\n", t.rate()/others[i].rate(), beside, others[i].rate())
		}
	}
	return cmp.Or(table.Flush(), s.profile(ctx, trials))
}

// healthTrial is the cheapest call that a server answers, against which the others are measured.
func (s *server) healthTrial() *trial {
	return &trial{name: "health", call: func(ctx context.Context, _ int) error {
		_, err := grpc_health_v1.NewHealthClient(s.anonymous).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
		return err
	}}
}

func (s *server) callTrials(ctx context.Context) ([]*trial, error) {
	sudoku := sudokuv1.NewSudokuServiceClient(s.anonymous) // a stateless call needs no token
	dealt, err := sudoku.Generate(ctx, &sudokuv1.GenerateRequest{Seed: new(int64)})
	if err != nil {
		return nil, err
	}
	solved := &sudokuv1.VerifyRequest{Problem: dealt.GetPuzzles()[0].GetProblem(), Solution: dealt.GetPuzzles()[0].GetAnswer()}
	solvedJSON := protojson.MarshalOptions{}.Format(solved)

	verify := &trial{name: "verify", call: func(ctx context.Context, _ int) error {
		_, err := sudoku.Verify(ctx, solved)
		return err
	}}
	verifyREST := &trial{name: "verify by REST", call: func(ctx context.Context, _ int) error {
		return s.fetch(ctx, io.Discard, http.MethodPost, s.HTTP+"/v1/sudoku:verify", "", solvedJSON)
	}}
	move := &trial{name: "move", call: s.playing(s.drop)}
	moveREST := &trial{name: "move by REST", call: s.playing(s.dropByREST)}
	return []*trial{s.healthTrial(), verify, verifyREST, move, moveREST}, nil
}

// profile writes the server's CPU profile of each trial, if --profiles asks for that.
func (s *server) profile(ctx context.Context, trials []*trial) error {
	if s.profiles == "" {
		return nil
	}
	for _, t := range trials {
		var profile bytes.Buffer
		var both errgroup.Group
		both.Go(func() error { return t.round(ctx, s.callers, 2*time.Second) })
		both.Go(func() error {
			return s.fetch(ctx, &profile, http.MethodGet, s.Admin+"/debug/pprof/profile?seconds=2", "", "")
		})
		if err := both.Wait(); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(s.profiles, strings.ReplaceAll(t.name, " ", "-")+".pprof"), profile.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}
