// Package catalog is the one list of Parlor's games. Whatever does something for every game, from
// assembling a server to making a backup, ranges over Games.
package catalog

import (
	"google.golang.org/grpc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// Game is one kind of game.
type Game struct {
	Kind matchv1.GameKind
	// Name stands in routes, flags, programs and the name of the game's database. Title is for people.
	Name, Title string
	// Port is where the game's service listens by default when it runs alone.
	Port int
	GRPC *grpc.ServiceDesc
}

// The games.
var (
	Mastermind = Game{matchv1.GameKind_GAME_KIND_MASTERMIND, "mastermind", "Mastermind", 50053, &mastermindv1.MastermindService_ServiceDesc}
	Memory     = Game{matchv1.GameKind_GAME_KIND_MEMORY, "memory", "Memory", 50054, &memoryv1.MemoryService_ServiceDesc}
	Connect4   = Game{matchv1.GameKind_GAME_KIND_CONNECT4, "connect4", "Connect 4", 50056, &connect4v1.Connect4Service_ServiceDesc}
	Sudoku     = Game{matchv1.GameKind_GAME_KIND_SUDOKU, "sudoku", "Sudoku", 50055, &sudokuv1.SudokuService_ServiceDesc}
)

// Games lists them in the order of replies and pages. A new game goes last, because an export's
// page token counts in this order.
var Games = []Game{Mastermind, Memory, Connect4, Sudoku}

// Kinds returns the kind of each of Games.
func Kinds() (kinds []matchv1.GameKind) {
	for _, game := range Games {
		kinds = append(kinds, game.Kind)
	}
	return kinds
}

// Service describes the game's calls and their messages.
func (g Game) Service() protoreflect.ServiceDescriptor {
	// The generated code that holds g.GRPC has registered this name.
	found, _ := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(g.GRPC.ServiceName))
	return found.(protoreflect.ServiceDescriptor)
}
