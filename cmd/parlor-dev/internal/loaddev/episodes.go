package loaddev

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/gorilla/websocket"
	"github.com/spf13/cobra"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
)

// An agent plays one episode after another. Each call starts one or makes a random legal move.
type agent func() error

// An episodeCase is a game with its default settings, by one transport.
type episodeCase struct {
	game      catalog.Game
	webSocket bool
}

var episodeCases = []episodeCase{{catalog.Memory, false}, {catalog.Sudoku, false}, {catalog.Memory, true}, {catalog.Sudoku, true}}

func (c episodeCase) String() string {
	if c.webSocket {
		return c.game.Title + " by WebSocket"
	}
	return c.game.Title + " by gRPC"
}

func episodesCommand(o *options) *cobra.Command {
	var open int
	var profiles string
	cmd := &cobra.Command{
		Use:     "episodes",
		Short:   "Compare an episode's steps with a bare health call, or weigh an open episode",
		Example: "  parlor-dev load episodes\n  parlor-dev load episodes --open 10000",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if open > 0 {
				return weighEpisodes(cmd.Context(), cmd.OutOrStdout(), o, open)
			}
			return compareSteps(cmd.Context(), cmd.OutOrStdout(), o, profiles)
		},
	}
	cmd.Flags().IntVar(&open, "open", 0, "instead, open this many episodes, and report the server's memory for each")
	cmd.Flags().StringVar(&profiles, "profiles", "", "afterwards, write the server's CPU profile of each case into this `folder`")
	return cmd
}

func compareSteps(ctx context.Context, out io.Writer, o *options, profiles string) error {
	s, err := startServer(ctx, o)
	if err != nil {
		return err
	}
	defer s.stop()
	anonymous, err := client.Dial(s.GRPC)
	if err != nil {
		return err
	}
	defer anonymous.Close()
	trials := []*trial{{name: "health", call: func(ctx context.Context, _ int) error {
		_, err := grpc_health_v1.NewHealthClient(anonymous).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
		return err
	}}}
	for _, c := range episodeCases {
		agents, err := s.newAgents(ctx, c, o.callers)
		if err != nil {
			return err
		}
		trials = append(trials, &trial{name: c.String(), call: func(_ context.Context, caller int) error { return agents[caller]() }})
	}
	if err := race(ctx, o, trials...); err != nil {
		return err
	}
	table := newTable(out)
	fmt.Fprintln(table, "step\ta second\tp50\tp99\tto health")
	for _, t := range trials {
		fmt.Fprintf(table, "%s\t%.0f\t%s\t%.2f\n", t.name, t.rate(), percentiles(t.took), t.rate()/trials[0].rate())
	}
	err = table.Flush()
	for i := 1; i < len(trials) && profiles != "" && err == nil; i++ {
		err = s.profile(ctx, trials[i], o.callers, profiles)
	}
	return err
}

func weighEpisodes(ctx context.Context, out io.Writer, o *options, count int) error {
	table := newTable(out)
	fmt.Fprintln(table, "episode\topen\tresident each\theap\tstacks")
	for _, c := range episodeCases {
		before, after, err := weighCase(ctx, o, c, count)
		if err != nil {
			return fmt.Errorf("%v: %w", c, err)
		}
		kilobytesEach := func(bytes float64) float64 { return bytes / float64(count) / 1000 }
		fmt.Fprintf(table, "%v\t%d\t%.1f KB\t%.1f KB\t%.1f KB\n", c, count,
			kilobytesEach(after.resident-before.resident), kilobytesEach(after.heap-before.heap), kilobytesEach(after.stacks-before.stacks))
	}
	return table.Flush()
}

// weighCase has a server of its own, since one does not soon give back the memory of an earlier case.
func weighCase(ctx context.Context, o *options, c episodeCase, count int) (before, after footprint, err error) {
	s, err := startServer(ctx, o)
	if err != nil {
		return before, after, err
	}
	defer s.stop()
	if before, err = s.footprint(ctx); err != nil {
		return before, after, err
	}
	agents, err := s.newAgents(ctx, c, count)
	if err != nil {
		return before, after, err
	}
	played := each(ctx, count, o.callers, func(_ context.Context, i int) error { return errors.Join(agents[i](), agents[i](), agents[i]()) })
	after, err = s.footprint(ctx)
	return before, after, cmp.Or(played, err)
}

func (s *server) newAgents(ctx context.Context, c episodeCase, count int) ([]agent, error) {
	agents, game := make([]agent, count), gameclient.Client{Game: c.game}
	for i := range agents {
		if c.webSocket {
			socket, response, err := websocket.DefaultDialer.DialContext(ctx, "ws"+strings.TrimPrefix(s.HTTP, "http")+"/env/"+c.game.Name+"/ws", nil)
			if err != nil {
				return nil, err
			}
			s.cleanups = append(s.cleanups, func() { _, _ = response.Body.Close(), socket.Close() })
			agents[i] = socketAgent(socket)
			continue
		}
		if i%streamsPerConnection == 0 {
			conn, err := s.dial()
			if err != nil {
				return nil, err
			}
			game.Conn = conn
		}
		agents[i] = streamAgent(ctx, game)
	}
	return agents, nil
}

func streamAgent(ctx context.Context, game gameclient.Client) agent {
	var episode *gameclient.Episode
	var legal []string
	return func() error {
		if len(legal) > 0 {
			step, err := episode.Step(legal[rand.IntN(len(legal))])
			if legal = step.GetObservation().GetLegalMoves(); step.GetDone() {
				episode.Close()
			}
			return err
		}
		started, step, err := game.StartEpisode(ctx, nil, nil)
		episode, legal = started, step.GetObservation().GetLegalMoves()
		return err
	}
}

func socketAgent(socket *websocket.Conn) agent {
	var reply struct {
		Type string `json:"type"`
		Data struct {
			Message     string `json:"message"`
			Observation struct {
				Text       string   `json:"text"`
				LegalMoves []string `json:"legal_moves"`
			} `json:"observation"`
		} `json:"data"`
	}
	return func() error {
		message := `{"type":"reset"}`
		if legal := reply.Data.Observation.LegalMoves; len(legal) > 0 {
			message = `{"type":"step","data":{"move":"` + legal[rand.IntN(len(legal))] + `"}}`
		}
		if err := socket.WriteMessage(websocket.TextMessage, []byte(message)); err != nil {
			return err
		}
		_, frame, err := socket.NextReader()
		if err == nil {
			err = json.UnmarshalRead(frame, &reply)
		}
		if err == nil && reply.Type != "observation" {
			return errors.New(reply.Data.Message)
		}
		return err
	}
}
