// Evaluator compares two agents on the same seeded games. Parlor deals, referees and grades every move;
// this program passes text between it and the agents, and sums up.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
)

// plan is what to compare, and on which games.
type plan struct {
	address, token string
	agents         [2]agentSpec
	game, settings string
	seeds, atOnce  int
	maxSteps       int
	moveTime       time.Duration
	folder         string
}

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := parsePlan(os.Args[1:]).run(ctx, os.Stdout, os.Stderr); err != nil {
		log.Fatal(err)
	}
}

func parsePlan(args []string) plan {
	flags := flag.NewFlagSet("evaluator", flag.ExitOnError)
	p := plan{token: os.Getenv("PARLOR_TOKEN")}
	for i, letter := range []string{"a", "b"} {
		flags.StringVar(&p.agents[i].name, letter, []string{"random", "first"}[i], "an `agent`: random, first, a shell command, or an OpenAI-compatible base URL")
		flags.StringVar(&p.agents[i].model, letter+"-model", "", "the `model` to ask at that URL")
	}
	p.agents[0].key, p.agents[1].key = os.Getenv("AGENT_A_KEY"), os.Getenv("AGENT_B_KEY")
	flags.StringVar(&p.address, "address", "127.0.0.1:50051", "gRPC address of the game's service")
	flags.StringVar(&p.game, "game", "connect4", "mastermind, memory, connect4 or sudoku")
	flags.StringVar(&p.settings, "settings", "", `the game's CreateGameRequest as JSON, such as {"bot": {"level": "LEVEL_HARD"}}`)
	flags.IntVar(&p.seeds, "seeds", 30, "games for each agent")
	flags.IntVar(&p.maxSteps, "max-steps", 0, "steps after which a game is cut off (default: the game's own limit)")
	flags.IntVar(&p.atOnce, "at-once", 4, "games in play at a time")
	flags.DurationVar(&p.moveTime, "move-time", 2*time.Minute, "how long an agent may take for a move")
	flags.StringVar(&p.folder, "out", "evaluation", "`folder` for steps.jsonl and chart.svg")
	_ = flags.Parse(args) // a bad flag ends the program
	return p
}

// run writes each game's steps as soon as it ends, so a run that is cut short keeps what it has played.
func (p plan) run(ctx context.Context, out, progress io.Writer) error {
	if p.seeds < 2 || p.atOnce < 1 {
		return errors.New("an interval needs -seeds of at least 2, and -at-once must be at least 1")
	}
	conn, err := client.Dial(p.address, client.WithToken(p.token))
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := os.MkdirAll(p.folder, 0o755); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(p.folder, "steps.jsonl"))
	if err != nil {
		return err
	}
	defer file.Close()

	results := [2][]result{make([]result, p.seeds), make([]result, p.seeds)}
	games, ctx := errgroup.WithContext(ctx)
	games.SetLimit(p.atOnce)
	var writing sync.Mutex
	finished := 0
	for n := 0; n < 2*p.seeds && ctx.Err() == nil; n++ {
		side, seed := n%2, n/2
		games.Go(func() error {
			steps, err := p.playEpisode(ctx, conn, side, int64(seed))
			writing.Lock()
			defer writing.Unlock()
			for _, step := range steps {
				err = errors.Join(err, json.NewEncoder(file).Encode(step))
			}
			if err != nil {
				return fmt.Errorf("agent %s, seed %d: %w", sides[side], seed, err)
			}
			results[side][seed] = resultOf(steps)
			finished++
			fmt.Fprintf(progress, "\r%d of %d games", finished, 2*p.seeds)
			return nil
		})
	}
	err = games.Wait()
	fmt.Fprintln(progress)
	if err == nil && finished < 2*p.seeds {
		err = errors.New("interrupted")
	}
	if err != nil {
		return err
	}
	summaries := [2]summary{summarize(p.agents[0].label(), results[0]), summarize(p.agents[1].label(), results[1])}
	return errors.Join(file.Close(), writeTable(out, summaries, results), os.WriteFile(filepath.Join(p.folder, "chart.svg"), chart(summaries), 0o644))
}

var sides = [2]string{"a", "b"}
