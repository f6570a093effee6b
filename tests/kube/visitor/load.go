package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
)

// loadAI asks for analyses at a steady pace, whether or not the last have been answered. Each line of
// its input is a new time between two calls. No analysis on this board is ever finished, so each takes
// a core for its whole time limit, and the load is the same on any machine.
func loadAI(ctx context.Context) (any, error) {
	const eachTakes = 250 * time.Millisecond
	var report struct {
		Answered, Overloaded int
		// OverloadedFor is the time from the first refusal to the last.
		OverloadedFor time.Duration
		Failures      []string
	}
	var gap atomic.Int64
	gap.Store(int64(time.Second))
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			next, _ := time.ParseDuration(lines.Text())
			gap.Store(int64(next))
		}
		gap.Store(0)
	}()
	fmt.Println(`"calling"`)

	ai := connect4aiv1.NewConnect4AIServiceClient(rest)
	var calls sync.WaitGroup
	var mu sync.Mutex
	var firstRefusal time.Time
	for ; gap.Load() > 0 && ctx.Err() == nil; time.Sleep(time.Duration(gap.Load())) {
		calls.Go(func() {
			_, err := ai.Analyze(ctx, &connect4aiv1.AnalyzeRequest{Columns: new(int32(9)), Rows: new(int32(7)), TimeLimit: durationpb.New(eachTakes)})
			mu.Lock()
			defer mu.Unlock()
			switch {
			case err == nil:
				report.Answered++
			case client.Reason(err) != "OVERLOADED":
				report.Failures = append(report.Failures, err.Error())
			default:
				if report.Overloaded++; firstRefusal.IsZero() {
					firstRefusal = time.Now()
				}
				report.OverloadedFor = time.Since(firstRefusal)
			}
		})
	}
	calls.Wait()
	return report, nil
}
