// This program plays Memory through the client that go-swagger generates beside it.
package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"log"
	"net/url"
	"os"
	"slices"
	"strconv"

	transport "github.com/go-openapi/runtime/client"

	"github.com/parlor/parlor/tools/clients/client"
	memory "github.com/parlor/parlor/tools/clients/client/memory_service"
	"github.com/parlor/parlor/tools/clients/models"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	server, token, seed, cards := must(url.Parse(os.Args[1])), os.Args[2], os.Args[3], os.Args[4:]
	// The base path comes from the document.
	games := client.NewHTTPClientWithConfig(nil, client.DefaultTransportConfig().WithHost(server.Host)).MemoryService
	caller := transport.Compose(transport.BearerToken(token),
		transport.APIKeyAuth("Parlor-Player-Bin", "header", base64.StdEncoding.EncodeToString([]byte("José"))))

	game := must(games.MemoryServiceCreateGame(memory.NewMemoryServiceCreateGameParams().WithBody(&models.ParlorMemoryV1CreateGameRequest{
		Seed: &seed, Rows: new(int32(2)), Columns: new(int32(4)), RevealDelay: "0s",
		Match: &models.ParlorMatchV1MatchOptions{Seats: []*models.ParlorMatchV1SeatRequest{{Me: true}, {Me: true}}},
	}), caller)).Payload.Game
	fmt.Println("user", game.Match.Seats[0].User)
	flip := func(card string) (*memory.MemoryServiceFlipOK, error) {
		body := &models.ParlorMemoryV1MemoryServiceFlipBody{Index: new(int32(must(strconv.Atoi(card))))}
		return games.MemoryServiceFlip(memory.NewMemoryServiceFlipParams().WithID(game.ID).WithBody(body), caller)
	}
	fmt.Println("flipped", slices.IndexFunc(must(flip(cards[0])).Payload.Game.Cards, func(card *models.ParlorMemoryV1Card) bool { return card.Value != 0 }))
	for _, card := range cards[1:] {
		game = must(flip(card)).Payload.Game
	}
	if winner := game.Match.Outcome.WinnerSeat; winner == nil {
		fmt.Println("draw")
	} else {
		fmt.Println("winner", *winner)
	}
	_, err := flip("0")
	if refusal, ok := errors.AsType[*memory.MemoryServiceFlipDefault](err); ok {
		fmt.Println("refused", refusal.Payload.Details[0].GoogleProtobufAnyAdditionalProperties["reason"])
	}
}
