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

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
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
	cmd := &cobra.Command{
		Use:     "episodes",
		Short:   "Compare an episode's steps with a bare health call, or weigh an open episode",
		Example: "  parlor-dev load episodes\n  parlor-dev load episodes --open 10000",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if open > 0 {
				return weighEpisodes(cmd.Context(), cmd.OutOrStdout(), o, open)
			}
			return o.onServer(compareSteps)(cmd, args)
		},
	}
	cmd.Flags().IntVar(&open, "open", 0, "instead, open this many episodes, and report the server's memory for each")
	o.profilesFlag(cmd)
	return cmd
}

func compareSteps(ctx context.Context, out io.Writer, s *server) error {
	trials := []*trial{s.healthTrial()}
	for _, c := range episodeCases {
		agents, err := s.newAgents(ctx, c, s.callers)
		if err != nil {
			return err
		}
		trials = append(trials, &trial{name: c.String(), call: func(_ context.Context, caller int) error { return agents[caller]() }})
	}
	if err := race(ctx, s.options, trials...); err != nil {
		return err
	}
	table := timing.NewTable(out, "step\ta second\tp50\tp99\tto health")
	for _, t := range trials {
		fmt.Fprintf(table, "%v\t%.2f\n", t, t.rate()/trials[0].rate())
	}
	return cmp.Or(table.Flush(), s.profile(ctx, trials[1:]))
}

func weighEpisodes(ctx context.Context, out io.Writer, o *options, count int) error {
	table := timing.NewTable(out, "episode\topen\tresident each\theap\tstacks")
	for _, c := range episodeCases {
		before, after, err := weighCase(ctx, o, c, count)
		if err != nil {
			return fmt.Errorf("%v: %w", c, err)
		}
		fmt.Fprintf(table, "%v\t%d\t%s\n", c, count, after.growthSince(before, count))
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
			socket, err := s.dialSocket(ctx, c.game)
			if err != nil {
				return nil, err
			}
			s.cleanups = append(s.cleanups, func() { _ = socket.Close() })
			agents[i] = socketAgent(socket)
			continue
		}
		if i%streamsPerConnection == 0 {
			conn, err := s.dial(client.WithToken(s.token))
			if err != nil {
				return nil, err
			}
			game.Conn = conn
		}
		agents[i] = streamAgent(ctx, game)
	}
	return agents, nil
}

func (s *server) dialSocket(ctx context.Context, game catalog.Game) (*websocket.Conn, error) {
	socket, response, err := websocket.DefaultDialer.DialContext(ctx, "ws"+strings.TrimPrefix(s.HTTP, "http")+"/env/"+game.Name+"/ws", nil)
	if err != nil {
		return nil, err
	}
	return socket, response.Body.Close()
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
