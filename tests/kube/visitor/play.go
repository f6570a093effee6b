package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"sync"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	"github.com/parlor/parlor/tests/fault"
)

// playEachGame moves in each game through the gateway, resigns it by gRPC, and returns the games'
// states. Its input is a backend's token.
func playEachGame(ctx context.Context) (any, error) {
	token, tokenErr := io.ReadAll(os.Stdin)
	conn, err := dial()
	if err := errors.Join(tokenErr, err); err != nil {
		return nil, err
	}
	ctx = client.AsPlayer(client.AsBearer(ctx, string(token)), "ann")
	states := map[string]string{}
	for _, driver := range autoplay.Drivers(rest) {
		view, err := driver.Create(ctx, "")
		if err == nil {
			view, err = driver.Play(ctx, view.GetId(), "", driver.Choose(view, rand.New(rand.NewPCG(1, 2))))
		}
		if err == nil && view.GetState() == matchv1.State_STATE_ACTIVE {
			view, err = autoplay.New(driver.Game, conn).Resign(ctx, view.GetId(), "")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", driver.Name, err)
		}
		states[driver.Name] = view.GetState().String()
	}
	return states, nil
}

// failures notes each unary call that fails.
type failures struct {
	grpc.ClientConnInterface
	mu    *sync.Mutex
	noted *[]string
}

func (f failures) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	err := f.ClientConnInterface.Invoke(ctx, method, request, reply, options...)
	if err != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		*f.noted = append(*f.noted, method+": "+err.Error())
	}
	return err
}

// keepPlaying runs the fault test's players, by REST and by gRPC.
func keepPlaying(ctx context.Context) (any, error) {
	conn, err := dial()
	if err != nil {
		return nil, err
	}
	var report struct {
		fault.Report
		FailedCalls []string
	}
	var mu sync.Mutex
	workload, err := fault.Start(ctx, failures{rest, &mu, &report.FailedCalls}, failures{conn, &mu, &report.FailedCalls})
	if err != nil {
		return nil, err
	}
	fmt.Println(`"playing"`)
	_, err = io.Copy(io.Discard, os.Stdin)
	report.Report = workload.Finish()
	return report, err
}
