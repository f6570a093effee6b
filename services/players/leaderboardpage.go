package players

import (
	"context"

	"slices"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/store"
)

// A ranking is a board that can be read in pages: a stored one, or a shortList.
type ranking interface {
	placeOf(ctx context.Context, db store.Querier, player string) (place, bool, error)
	above(ctx context.Context, db store.Querier, from place, steps int) (place, error)
	read(ctx context.Context, db store.Querier, from place, count int) ([]standing, error)
}

// pageRequest is a request for a page of a leaderboard or a ladder.
type pageRequest interface {
	GetAroundMe() bool
	GetPageSize() int32
	GetPageToken() string
}

type rankedPage struct {
	rows []standing
	// mine is the viewer's row, on this page or not, or nil.
	mine      *standing
	total     int32
	nextToken string
}

// leaderboardReader returns the caller, if they may make this request.
func leaderboardReader(ctx context.Context, request pageRequest) (auth.Caller, error) {
	if request.GetAroundMe() {
		return auth.RequirePlayer(ctx)
	}
	return auth.RequireRealm(ctx)
}

// ranking returns the board and its size, with only the chosen players on it if there are any.
func (b leaderboard) ranking(ctx context.Context, db store.Querier, chosen []string) (ranking, int32, error) {
	id, size, err := b.find(ctx, db)
	if err != nil || len(chosen) == 0 {
		return id, size, err
	}
	list, err := id.among(ctx, db, chosen)
	return list, int32(len(list)), err
}

// page reads the page that begins at start, or the one around the viewer if the request asks for that.
func (b leaderboard) page(ctx context.Context, db store.Querier, chosen []string, viewer string, start place, request pageRequest) (rankedPage, error) {
	entries, total, err := b.ranking(ctx, db, chosen)
	if err != nil {
		return rankedPage{}, err
	}
	mine, placed, err := entries.placeOf(ctx, db, viewer)
	if err != nil {
		return rankedPage{}, err
	}
	size := pageSize(request.GetPageSize())
	var rows []standing
	if placed && request.GetAroundMe() && request.GetPageToken() == "" {
		rows, err = readAround(ctx, db, entries, mine, size)
	} else {
		rows, err = entries.read(ctx, db, start, size+1)
	}
	if err != nil {
		return rankedPage{}, err
	}
	page := rankedPage{total: total}
	page.rows, page.nextToken = cutPage(rows, size, func(next standing) any { return leaderboardPage{b.kind, b.day, b.span, next.place} })

	isMine := func(row standing) bool { return row.Player == viewer }
	if placed && !slices.ContainsFunc(rows, isMine) {
		rows, err = entries.read(ctx, db, mine, 1)
	}
	if i := slices.IndexFunc(rows, isMine); i >= 0 {
		page.mine = &rows[i]
	}
	return page, err
}

// readAround returns a page and the row after it, with one place as near its middle as a full page allows.
func readAround(ctx context.Context, db store.Querier, entries ranking, middle place, size int) ([]standing, error) {
	start, err := entries.above(ctx, db, middle, (size-1)/2)
	if err != nil {
		return nil, err
	}
	rows, err := entries.read(ctx, db, start, size+1)
	if err != nil || len(rows) >= size || start == top {
		return rows, err
	}
	if start, err = entries.above(ctx, db, start, size-len(rows)); err != nil {
		return nil, err
	}
	return entries.read(ctx, db, start, size+1)
}
