// Package clients tests callers that are generated from what a server says of itself. Each plays what
// such clients get wrong: card 0, a draw, a refusal's reason, and a user whose id is not ASCII.
package clients

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/parlortest"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

const (
	root = "../.."
	seed = 7
)

// flipsToADraw returns ten flips for the seed's deck of 2 × 4, beginning with card 0. In the first six, one
// seat takes two pairs and misses; the other then takes the rest.
func flipsToADraw(t *testing.T, server *parlortest.Server) (flips []string) {
	games := memoryv1.NewMemoryServiceClient(server.Dial(client.WithToken(server.BackendToken("peek"))))
	ctx := client.AsPlayer(t.Context(), "peek")
	created, err := games.CreateGame(ctx, &memoryv1.CreateGameRequest{Seed: new(int64(seed)), Rows: new(int32(2)), Columns: new(int32(4))})
	require.NoError(t, err)
	resigned, err := games.ResignGame(ctx, &memoryv1.ResignGameRequest{Id: created.GetGame().GetId()})
	require.NoError(t, err)

	cards := resigned.GetGame().GetCards()
	for second, card := range cards {
		if first := slices.IndexFunc(cards, func(other *memoryv1.Card) bool { return other.GetValue() == card.GetValue() }); first < second {
			pair := []string{strconv.Itoa(first), strconv.Itoa(second)}
			if first == 0 {
				flips = append(pair, flips...)
			} else {
				flips = append(flips, pair...)
			}
		}
	}
	require.Len(t, flips, 8)
	return slices.Insert(flips, 4, flips[4], flips[6])
}

// run returns what a command prints in a folder.
func run(t *testing.T, folder string, command *exec.Cmd) string {
	t.Helper()
	var complaints strings.Builder
	command.Dir, command.Stderr = folder, &complaints
	printed, err := command.Output()
	require.NoError(t, err, "%s: %s", command, &complaints)
	return string(printed)
}
