// Package mcp offers the games and the solvers to an assistant, as tools of the Model Context Protocol.
// It holds no rules and no state: each tool is a gRPC call or two, made with whatever token its context
// carries, so the services decide what the assistant may do.
package mcp

import (
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
)

// Config is what the tools need.
type Config struct {
	// Conns reaches each deployed service, by its name. The others get no tools.
	Conns map[string]grpc.ClientConnInterface
	// Decode fills a request from JSON, as the REST routes do.
	Decode  func(text []byte, request proto.Message) error
	Version string
}

const instructions = `Parlor deals and referees Mastermind, Memory, Connect 4 and Sudoku. Begin with start_game, which gives
the rules and the game's id, and then call play_move until the game is over. review_game then says how much each move
gave away. Do not use a solver in a game unless the user asks for that.`

// NewServer returns a server with the tools of the deployed services, for any transport.
func NewServer(config Config) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "parlor", Version: config.Version}, &mcp.ServerOptions{Instructions: instructions})
	addGameTools(server, config)
	addSolverTools(server, config)
	return server
}

// add registers a tool that answers in text. A refusal becomes the tool's own error, which the
// assistant sees and can act on.
func add[In any](server *mcp.Server, tool *mcp.Tool, run func(context.Context, In) (string, error)) {
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		text, err := run(ctx, in)
		if reason := client.Reason(err); reason != "" {
			return nil, nil, fmt.Errorf("%s (%s)", status.Convert(err).Message(), reason)
		} else if _, fromGRPC := status.FromError(err); err != nil && fromGRPC {
			return nil, nil, errors.New("the service did not answer; try again") // gRPC's own words would name inner addresses
		} else if err != nil {
			return nil, nil, err
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
	})
}

var readOnly = &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
