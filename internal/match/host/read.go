package host

import (
	"cmp"
	"context"
	"encoding/base64"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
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
	game, err := h.games.loadVisible(ctx, id)
	if err != nil {
		return view, err
	}
	h.games.noteSeeker(ctx, game, 0)
	return h.view(ctx, game), nil
}

// GetFinished returns a whole game, secrets included, and its view, provided that it is over.
func (h *Host[R, B, V]) GetFinished(ctx context.Context, id string) (game *match.Game[B], view V, err error) {
	if game, err = h.games.loadVisible(ctx, id); err != nil {
		return nil, view, err
	}
	if !game.Finished() {
		return nil, view, match.ErrNotOver
	}
	return game, h.view(ctx, game), nil
}

func (r *records[B]) loadVisible(ctx context.Context, id string) (*match.Game[B], error) {
	caller, err := auth.RequireRealm(ctx)
	if err != nil {
		return nil, err
	}
	game, err := r.load(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	if !game.VisibleTo(caller) {
		return nil, match.NotFound(id)
	}
	return game.Game, nil
}

// List returns a page of the caller's games, newest first, and the token of the next page. A damaged
// game is left out.
func (h *Host[R, B, V]) List(ctx context.Context, req ListRequest) (views []V, next string, err error) {
	caller, err := auth.RequireRealm(ctx)
	if err != nil {
		return nil, "", err
	}
	before, err := parsePageToken(req.GetPageToken())
	if err != nil {
		return nil, "", err
	}
	size := cmp.Or(int(req.GetPageSize()), defaultPageSize)
	rows, err := h.games.Page(ctx, gamestore.Selection{Audience: audienceOf(caller), Label: req.GetLabel(), State: req.GetState()}, before, size+1)
	if len(rows) > size {
		rows, next = rows[:size], pageToken(rows[size-1].ID)
	}
	for _, row := range rows {
		if game, damage := h.games.decode(ctx, row); damage == nil {
			views = append(views, h.view(ctx, game))
		}
	}
	return views, next, err
}

func pageToken(lastID string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(lastID))
}

func parsePageToken(token string) (lastID string, err error) {
	id, err := base64.RawURLEncoding.DecodeString(token)
	if token != "" && (err != nil || !gamestore.IsID(string(id))) {
		return "", refusal.Invalid("INVALID_PAGE_TOKEN", "page_token is not one that a list of games gave out")
	}
	return string(id), nil
}
