// This program plays Memory through the client that oapi-codegen generates beside it.
package main

import (
	"context"
	"encoding/base64"
	"fmt"
	"log"
	"net/http"
	"os"
	"slices"
	"strconv"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx, server, token, seed, cards := context.Background(), os.Args[1], os.Args[2], os.Args[3], os.Args[4:]
	games := must(NewClientWithResponses(server, WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
		r.Header.Set("Authorization", "Bearer "+token)
		r.Header.Set("Parlor-Player-Bin", base64.StdEncoding.EncodeToString([]byte("José")))
		return nil
	})))

	game := must(games.MemoryServiceCreateGameWithResponse(ctx, ParlorMemoryV1CreateGameRequest{
		Seed: &seed, Rows: new(int32(2)), Columns: new(int32(4)), RevealDelay: new("0s"),
		Match: &ParlorMatchV1MatchOptions{Seats: &[]ParlorMatchV1SeatRequest{{Me: new(true)}, {Me: new(true)}}},
	})).JSON200.Game
	fmt.Println("user", *(*game.Match.Seats)[0].User)
	flip := func(card string) *MemoryServiceFlipResponse {
		return must(games.MemoryServiceFlipWithResponse(ctx, *game.Id, MemoryServiceFlipJSONRequestBody{Index: new(int32(must(strconv.Atoi(card))))}))
	}
	fmt.Println("flipped", slices.IndexFunc(*flip(cards[0]).JSON200.Game.Cards, func(card ParlorMemoryV1Card) bool { return *card.Value != 0 }))
	for _, card := range cards[1:] {
		game = flip(card).JSON200.Game
	}
	if winner := game.Match.Outcome.WinnerSeat; winner == nil {
		fmt.Println("draw")
	} else {
		fmt.Println("winner", *winner)
	}
	fmt.Println("refused", (*flip("0").JSONDefault.Details)[0].AdditionalProperties["reason"])
}
