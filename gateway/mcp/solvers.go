package mcp

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
)

// Each input is the part of its call's request that an assistant has use for, under the same names.
type (
	analyzeInput struct {
		Moves   []int `json:"moves,omitempty" jsonschema:"the columns played from the empty board, numbered from 1"`
		Columns int   `json:"columns,omitempty" jsonschema:"7 by default"`
		Rows    int   `json:"rows,omitempty" jsonschema:"by default one fewer than the columns"`
	}
	suggestInput struct {
		Pegs       int        `json:"pegs,omitempty" jsonschema:"4 by default"`
		Colors     int        `json:"colors,omitempty" jsonschema:"8 by default"`
		Duplicates *bool      `json:"duplicates,omitempty" jsonschema:"whether a color may repeat; true by default"`
		Guesses    []guessRow `json:"guesses,omitempty" jsonschema:"the guesses so far, oldest first"`
	}
	guessRow struct {
		Code    []int `json:"code" jsonschema:"a color for each peg, counted from 0"`
		Exact   int   `json:"exact,omitempty" jsonschema:"pegs of the right color in the right place; 0 by default"`
		Partial int   `json:"partial,omitempty" jsonschema:"pegs of a right color in a wrong place; 0 by default"`
	}
	puzzleInput struct {
		Text string `json:"text" jsonschema:"a puzzle: 81 cells with a dot or 0 for an empty one, on one line or as a grid"`
	}
)

func addSolverTools(server *mcp.Server, config Config) {
	ai := connect4aiv1.File_parlor_connect4ai_v1_service_proto.Services().Get(0)
	addSolver[analyzeInput](server, config, "connect4-ai", ai.Methods().ByName("Analyze"),
		"analyze_connect4", "Says for each column of a Connect 4 position whether it wins, draws or loses with best play, and how soon.")
	addSolver[suggestInput](server, config, catalog.Mastermind.Name, catalog.Mastermind.Service().Methods().ByName("Suggest"),
		"suggest_mastermind", "Returns the best next guess in Mastermind, and how many codes still fit.")
	addSolver[puzzleInput](server, config, catalog.Sudoku.Name, catalog.Sudoku.Service().Methods().ByName("Solve"),
		"solve_sudoku", "Solves a Sudoku, or says that it has no answer or several.")
	addSolver[puzzleInput](server, config, catalog.Sudoku.Name, catalog.Sudoku.Service().Methods().ByName("Explain"),
		"explain_sudoku", "Rates a Sudoku, and solves it step by step as a person would.")
}

// addSolver registers a tool that is one call of a service, and answers with that call's JSON.
func addSolver[In any](server *mcp.Server, config Config, service string, method protoreflect.MethodDescriptor, name, description string) {
	conn := config.Conns[service]
	if conn == nil {
		return
	}
	add(server, &mcp.Tool{Name: name, Description: description, Annotations: readOnly}, func(ctx context.Context, in In) (string, error) {
		request, reply := gameclient.Blank(method.Input()), gameclient.Blank(method.Output())
		text, err := json.Marshal(in)
		if err == nil {
			err = config.Decode(text, request)
		}
		if err == nil {
			err = conn.Invoke(ctx, gameclient.Path(method), request, reply)
		}
		if err == nil {
			text, err = protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(reply)
		}
		return string(text), err
	})
}
