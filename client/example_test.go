package client_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/parlor/parlor/client"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

// A backend starts a game for one of its own users.
func Example() {
	conn, err := client.Dial("127.0.0.1:50051", client.WithToken(os.Getenv("PARLOR_TOKEN")))
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()

	ctx := client.AsPlayer(context.Background(), "user-42")
	created, err := memoryv1.NewMemoryServiceClient(conn).CreateGame(ctx, &memoryv1.CreateGameRequest{})
	if err != nil {
		fmt.Println("refused:", client.Reason(err))
		return
	}
	fmt.Println(created.GetGame().GetId())
}
