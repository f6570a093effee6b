package players

import (
	"context"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// gameExporter adds one page of a service's games to part, and returns the next page's token.
type gameExporter func(ctx context.Context, conn grpc.ClientConnInterface, token string, part *playersv1.ExportPlayerResponse) (string, error)

var gameExporters = map[matchv1.GameKind]gameExporter{
	matchv1.GameKind_GAME_KIND_MASTERMIND: exportMastermind,
	matchv1.GameKind_GAME_KIND_MEMORY:     exportMemory,
	matchv1.GameKind_GAME_KIND_CONNECT4:   exportConnect4,
	matchv1.GameKind_GAME_KIND_SUDOKU:     exportSudoku,
}

func exportMastermind(ctx context.Context, conn grpc.ClientConnInterface, token string, part *playersv1.ExportPlayerResponse) (string, error) {
	client := mastermindv1.NewMastermindServiceClient(conn)
	page, err := client.ListGames(ctx, &mastermindv1.ListGamesRequest{PageSize: gamesInStep, PageToken: token})
	if err != nil {
		return "", err
	}
	return page.GetNextPageToken(), exportEach(&part.MastermindGames, page.GetGames(), func(game *mastermindv1.Game) (*mastermindv1.ExportGameResponse, error) {
		if !isFinished(game) {
			return &mastermindv1.ExportGameResponse{Game: game}, nil
		}
		return client.ExportGame(ctx, &mastermindv1.ExportGameRequest{Id: game.GetId()})
	})
}

func exportMemory(ctx context.Context, conn grpc.ClientConnInterface, token string, part *playersv1.ExportPlayerResponse) (string, error) {
	client := memoryv1.NewMemoryServiceClient(conn)
	page, err := client.ListGames(ctx, &memoryv1.ListGamesRequest{PageSize: gamesInStep, PageToken: token})
	if err != nil {
		return "", err
	}
	return page.GetNextPageToken(), exportEach(&part.MemoryGames, page.GetGames(), func(game *memoryv1.Game) (*memoryv1.ExportGameResponse, error) {
		if !isFinished(game) {
			return &memoryv1.ExportGameResponse{Game: game}, nil
		}
		return client.ExportGame(ctx, &memoryv1.ExportGameRequest{Id: game.GetId()})
	})
}

func exportConnect4(ctx context.Context, conn grpc.ClientConnInterface, token string, part *playersv1.ExportPlayerResponse) (string, error) {
	client := connect4v1.NewConnect4ServiceClient(conn)
	page, err := client.ListGames(ctx, &connect4v1.ListGamesRequest{PageSize: gamesInStep, PageToken: token})
	if err != nil {
		return "", err
	}
	return page.GetNextPageToken(), exportEach(&part.Connect4Games, page.GetGames(), func(game *connect4v1.Game) (*connect4v1.ExportGameResponse, error) {
		if !isFinished(game) {
			return &connect4v1.ExportGameResponse{Game: game}, nil
		}
		return client.ExportGame(ctx, &connect4v1.ExportGameRequest{Id: game.GetId()})
	})
}

func exportSudoku(ctx context.Context, conn grpc.ClientConnInterface, token string, part *playersv1.ExportPlayerResponse) (string, error) {
	client := sudokuv1.NewSudokuServiceClient(conn)
	page, err := client.ListGames(ctx, &sudokuv1.ListGamesRequest{PageSize: gamesInStep, PageToken: token})
	if err != nil {
		return "", err
	}
	return page.GetNextPageToken(), exportEach(&part.SudokuGames, page.GetGames(), func(game *sudokuv1.Game) (*sudokuv1.ExportGameResponse, error) {
		if !isFinished(game) {
			return &sudokuv1.ExportGameResponse{Game: game}, nil
		}
		return client.ExportGame(ctx, &sudokuv1.ExportGameRequest{Id: game.GetId()})
	})
}

func isFinished(game interface{ GetState() matchv1.State }) bool {
	return game.GetState() == matchv1.State_STATE_FINISHED
}

// exportEach skips a game that has expired or been deleted since it was listed.
func exportEach[Game, Export any](into *[]Export, games []Game, export func(Game) (Export, error)) error {
	for _, game := range games {
		exported, err := export(game)
		switch {
		case err == nil:
			*into = append(*into, exported)
		case refusal.Reason(rpc.FromStatus(err)) != "GAME_NOT_FOUND":
			return err
		}
	}
	return nil
}
