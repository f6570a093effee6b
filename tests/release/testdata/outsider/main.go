// Outsider is a program in a module of its own. It starts a game on the server that it is given.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/parlor/parlor/client"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func main() {
	conn, err := client.Dial(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	guest, err := playersv1.NewPlayersServiceClient(conn).CreateGuest(context.Background(), &playersv1.CreateGuestRequest{})
	if err != nil {
		log.Fatal(err)
	}
	ctx := client.AsBearer(context.Background(), guest.GetToken())
	created, err := memoryv1.NewMemoryServiceClient(conn).CreateGame(ctx, &memoryv1.CreateGameRequest{Rows: new(int32(4)), Columns: new(int32(4))})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d cards, %s\n", len(created.GetGame().GetCards()), created.GetGame().GetState())
}
