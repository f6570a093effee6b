// Visitor is the other pod of the Kubernetes test. It calls a release named parlor from inside the
// cluster, and prints what it saw as JSON. A part that runs on does so until its input ends.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system/systemtest"
)

const rest = systemtest.REST("http://parlor")

func main() {
	parts := map[string]func(context.Context) (any, error){"games": playEachGame, "play": keepPlaying, "load": loadAI, "adapter": serveDemand}
	if len(os.Args) != 2 || parts[os.Args[1]] == nil {
		log.Fatal("usage: visitor games|play|load|adapter")
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	report, err := parts[os.Args[1]](ctx)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(report)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// services is a connection to every service, each at its own headless Service.
type services map[string]*grpc.ClientConn

func dial() (services, error) {
	all := services{}
	for _, name := range []string{"players", "mastermind", "memory", "sudoku", "connect4", "connect4-ai"} {
		conn, err := client.Dial("parlor-" + name + ":50051")
		if err != nil {
			return nil, err
		}
		all[strings.ReplaceAll(name, "-", "")] = conn
	}
	return all, nil
}

// of picks by the package in a method's name, as in /parlor.memory.v1.MemoryService/Flip.
func (s services) of(method string) *grpc.ClientConn { return s[strings.Split(method, ".")[1]] }

func (s services) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	return s.of(method).Invoke(ctx, method, request, reply, options...)
}

func (s services) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption) (grpc.ClientStream, error) {
	return s.of(method).NewStream(ctx, desc, method, options...)
}
