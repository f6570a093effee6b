package loaddev

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const longestVisit = 20 // moves

// sideCalls are what a visitor may ask the gateway between games.
var sideCalls = []struct{ method, path, body string }{
	{http.MethodGet, "/sudoku", ""},
	{http.MethodGet, "/play/memory", ""},
	{http.MethodGet, "/v1/today", ""},
	{http.MethodGet, "/v1/connect4/games", ""},
	{http.MethodPost, "/v1/sudoku:generate", `{"difficulty": "hard"}`},
	{http.MethodPost, "/v1/connect4-ai:chooseMove", `{"moves": [4, 4], "level": "classic"}`},
}

func soakCommand(o *options) *cobra.Command {
	var pause time.Duration
	cmd := &cobra.Command{
		Use:     "soak",
		Short:   "Play, watch, seek and train at once, and print the server's memory after each round",
		Example: "  parlor-dev load soak --rounds 10 --duration 1m",
		Args:    cobra.NoArgs,
		RunE:    o.onServer(func(ctx context.Context, out io.Writer, s *server) error { return soak(ctx, out, s, pause) }),
	}
	cmd.Flags().DurationVar(&pause, "pause", 100*time.Millisecond, "time between one caller's moves")
	return cmd
}

func soak(ctx context.Context, out io.Writer, s *server, pause time.Duration) error {
	drivers := autoplay.Drivers(s.conn)
	posted, err := s.registerWebhook(ctx)
	if err != nil {
		return err
	}
	// A quarter of the callers seek, a quarter play episodes, and the rest come as guests.
	visits := &trial{call: func(ctx context.Context, caller int) error {
		driver := drivers[rand.IntN(len(drivers))]
		switch caller % 4 {
		case 0:
			return s.seekVisit(ctx, pause)
		case 1:
			return s.episodeVisit(ctx, driver.Game, pause)
		}
		return s.visit(ctx, driver, pause)
	}}
	fmt.Fprintln(out, "round\tvisits\tposted\tresident MB\theap MB\tgoroutines\t"+queueHeadings)
	for round := range s.rounds {
		if err := visits.round(ctx, s.callers, s.duration); err != nil {
			return err
		}
		held, err := s.footprint(ctx)
		if err != nil {
			return err
		}
		queued, err := s.queueLengths(ctx)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%d\t%d\t%d\t%.0f\t%.1f\t%.0f\t%s\n",
			round+1, len(visits.took), posted.Load(), held.resident/1e6, held.heap/1e6, held.goroutines, queued)
	}
	return nil
}

// episodeVisit is an agent that takes some steps, by gRPC or by WebSocket, and hangs up in mid-episode.
func (s *server) episodeVisit(ctx context.Context, game catalog.Game, pause time.Duration) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	step := streamAgent(ctx, gameclient.Client{Game: game, Conn: s.conn})
	if rand.IntN(2) == 0 {
		socket, err := s.dialSocket(ctx, game)
		if err != nil {
			return err
		}
		defer socket.Close()
		step = socketAgent(socket)
	}
	for range longestVisit {
		time.Sleep(pause)
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// visit is a new guest who watches their own game, and finishes it, resigns it or walks away.
func (s *server) visit(ctx context.Context, driver autoplay.Driver, pause time.Duration) error {
	side := sideCalls[rand.IntN(len(sideCalls))]
	if err := s.fetch(ctx, io.Discard, side.method, s.HTTP+side.path, "visitor", side.body); err != nil {
		return err
	}
	guest, err := playersv1.NewPlayersServiceClient(s.conn).CreateGuest(ctx, &playersv1.CreateGuestRequest{})
	if err != nil {
		return err
	}
	ctx, leave := context.WithCancel(client.AsBearer(ctx, guest.GetToken()))
	defer leave()
	view, err := driver.Create(ctx, "")
	if err != nil {
		return err
	}
	id, random := view.GetId(), rand.New(rand.NewPCG(rand.Uint64(), 0))
	var watching errgroup.Group
	watching.Go(func() error { return driver.Watch(ctx, id, func(gameclient.View) {}) })
	for range longestVisit {
		time.Sleep(pause)
		if view.GetMatch().GetTurnSeat() == 0 {
			view, err = driver.Play(ctx, id, "", driver.Choose(view, random))
		} else {
			view, err = driver.Get(ctx, id)
		}
		if err != nil {
			return err
		} else if view.GetState() == matchv1.State_STATE_FINISHED {
			return watching.Wait()
		}
	}
	if random.IntN(2) == 0 {
		return nil
	}
	if _, err := driver.Resign(ctx, id, ""); err != nil {
		return err
	}
	return watching.Wait()
}
