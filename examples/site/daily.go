package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
)

type puzzle struct {
	// Game is Parlor's view of the game, passed on as it is.
	Game json.RawMessage `json:"game"`
	// Token acts as this reader alone, for an hour. The site's own token never leaves the backend.
	Token string `json:"token"`
}

// puzzle returns the same game all day, so a reload loses nothing and gains nothing.
func (p parlor) puzzle(ctx context.Context, who reader) (puzzle, error) {
	var today puzzle
	err := p.call(ctx, who, http.MethodPost, "/v1/players:createToken", map[string]string{"displayName": who.name}, &today)
	if err == nil {
		err = p.call(ctx, who, http.MethodPost, "/v1/mastermind/games", map[string]string{"daily": "today"}, &today)
	}
	return today, err
}

type standing struct {
	Streak        int `json:"streak"`
	LongestStreak int `json:"longestStreak"`
	// Rank is 0 until the reader has finished today's puzzle.
	Rank       int         `json:"rank"`
	Players    int         `json:"players"`
	Neighbours []neighbour `json:"neighbours"`
}

type neighbour struct {
	Rank  int    `json:"rank"`
	Name  string `json:"name"`
	Score int    `json:"score"`
}

func (p parlor) standing(ctx context.Context, who reader) (standing, error) {
	var streaks struct {
		Overall struct{ Current, Longest int }
	}
	type entry struct {
		Rank, Score int
		Player      struct{ DisplayName string }
	}
	var board struct {
		Entries   []entry
		Me        entry
		TotalSize int
	}
	err := errors.Join(
		p.call(ctx, who, http.MethodGet, "/v1/players/me/streaks", nil, &streaks),
		p.call(ctx, who, http.MethodGet, "/v1/leaderboard?kind=mastermind&aroundMe=true&pageSize=5", nil, &board),
	)

	// A backend is shown its own id for each player, so only the names are passed on.
	neighbours := []neighbour{}
	for _, e := range board.Entries {
		neighbours = append(neighbours, neighbour{e.Rank, e.Player.DisplayName, e.Score})
	}
	return standing{streaks.Overall.Current, streaks.Overall.Longest, board.Me.Rank, board.TotalSize, neighbours}, err
}
