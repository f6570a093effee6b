package match

import (
	"context"
	"encoding/base64"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

const defaultPageSize = 50

// ListRequest is any game's request for a page of games.
type ListRequest interface {
	GetPageSize() int32
	GetPageToken() string
	GetState() matchv1.State
	GetLabel() string
}

// Get returns the caller's view of a game.
func (h *Host[R, B, V]) Get(ctx context.Context, id string) (view V, err error) {
	game, err := h.loadVisible(ctx, id)
	if err != nil {
		return view, err
	}
	return h.view(game, auth.FromContext(ctx)), nil
}

// GetFinished returns a whole game, secrets included, and its view, provided that it is over.
func (h *Host[R, B, V]) GetFinished(ctx context.Context, id string) (game *Game[B], view V, err error) {
	if game, err = h.loadVisible(ctx, id); err != nil {
		return nil, view, err
	}
	if !game.Finished() {
		return nil, view, errNotOver
	}
	return game, h.view(game, auth.FromContext(ctx)), nil
}

var errNotOver = refusal.NotNow("GAME_NOT_OVER", "the game is not over yet; finish or resign it first")

func (h *Host[R, B, V]) loadVisible(ctx context.Context, id string) (*Game[B], error) {
	caller, err := auth.RequireRealm(ctx)
	if err != nil {
		return nil, err
	}
	game, err := h.load(ctx, id)
	if err != nil {
		return nil, err
	}
	if !game.visibleTo(caller) {
		return nil, notFound(id)
	}
	return game.Game, nil
}

// List returns a page of the caller's games, newest first, and the token of the next page.
func (h *Host[R, B, V]) List(ctx context.Context, req ListRequest) (views []V, next string, err error) {
	caller, err := auth.RequireRealm(ctx)
	if err != nil {
		return nil, "", err
	}
	before, err := parsePageToken(req.GetPageToken())
	if err != nil {
		return nil, "", err
	}
	size := int(req.GetPageSize())
	if size == 0 {
		size = defaultPageSize
	}
	games, err := h.page(ctx, selection{audienceOf(caller), req.GetLabel(), req.GetState()}, before, size+1)
	if err != nil {
		return nil, "", err
	}
	if len(games) > size {
		games = games[:size]
		next = pageToken(games[size-1].ID)
	}
	for _, game := range games {
		views = append(views, h.view(game, caller))
	}
	return views, next, nil
}

func pageToken(lastID string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(lastID))
}

func parsePageToken(token string) (lastID string, err error) {
	id, err := base64.RawURLEncoding.DecodeString(token)
	if token != "" && (err != nil || !isID(string(id))) {
		return "", refusal.Invalid("INVALID_PAGE_TOKEN", "page_token is not one that a list of games gave out")
	}
	return string(id), nil
}
