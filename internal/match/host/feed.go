package host

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/rpc"
)

// commitLag bounds how long after its time a change becomes readable, clock skew included.
const commitLag = 30 * time.Second

// WatchAllRequest is any game's request to watch all of the caller's games.
type WatchAllRequest interface {
	GetSince() *timestamppb.Timestamp
	GetLabel() string
	GetMarkCaughtUp() bool
}

// WatchAll sends the views of the caller's games as they change, until ctx ends. With each goes a
// time from which a later stream would miss nothing. If the request asks, mark is called once, after the
// views that the stream starts with.
func (h *Host[R, B, V]) WatchAll(
	ctx context.Context, req WatchAllRequest, send func(V, *timestamppb.Timestamp) error, mark func(*timestamppb.Timestamp) error,
) error {
	caller, err := auth.RequireRealm(ctx)
	if err != nil {
		return err
	}
	f := &feed[B]{
		Selection: gamestore.Selection{Audience: audienceOf(caller), Label: req.GetLabel()},
		games:     h.games,
		floor:     h.games.now(),
		sent:      map[string]sentView{},
	}
	f.send = func(game *match.Game[B]) error { return send(h.view(ctx, game), match.Timestamp(f.resume)) }
	if since := req.GetSince(); since != nil {
		f.resume = match.Later(since.AsTime(), time.Unix(0, 0))
		f.floor = f.resume
	}
	changes := h.games.hub.subscribe(f.Audience)
	defer h.games.hub.unsubscribe(changes)
	h.games.metrics.watchers.Inc()
	defer h.games.metrics.watchers.Dec()
	// There may be no view to send for long, and the caller should know that it is being served.
	if err := grpc.SendHeader(ctx, nil); err != nil {
		return err
	}
	if err := rpc.OnFreshStack(func() error { return f.catchUp(ctx) }); err != nil {
		return err
	}
	if req.GetMarkCaughtUp() {
		if err := mark(match.Timestamp(f.resume)); err != nil {
			return err
		}
	}
	return f.run(ctx, changes)
}

// feed is one stream of many games.
type feed[B match.Board] struct {
	gamestore.Selection
	games *records[B]
	send  func(*match.Game[B]) error
	// floor is the time before which a game's end is no news.
	floor time.Time
	// resume is a time before which every change has been sent.
	resume time.Time
	// sent has the latest views, and newest the time of the very latest. They keep a reread from
	// repeating views, and show whether the store has gone back: it loses its latest writes first.
	sent   map[string]sentView
	newest time.Time
}

func (f *feed[B]) run(ctx context.Context, changes *subscription) (err error) {
	reread := time.NewTicker(nextReread())
	defer reread.Stop()
	catchUp := func() error { return f.catchUp(ctx) }
	for err == nil {
		select {
		case <-changes.wake:
			changed, unsure := f.games.hub.take(changes)
			if err = rpc.OnFreshStack(func() error { return f.sendNewer(ctx, changed) }); err == nil && unsure {
				err = rpc.OnFreshStack(catchUp)
			}
		case <-reread.C:
			err = rpc.OnFreshStack(catchUp)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

// catchUp sends what has changed since resume, whether or not there was a notice, and moves resume on.
func (f *feed[B]) catchUp(ctx context.Context) error {
	started := f.games.now()
	ids, err := f.games.ChangedSince(ctx, f.Selection, f.resume)
	if err != nil {
		return err
	}
	unchanged := maps.Clone(f.sent) // or so they seem; one that has gone back would seem so too
	for _, id := range ids {
		delete(unchanged, id)
	}
	// The last view carries the new time, since nothing else may follow it for long.
	last := max(len(ids)-1, 0)
	if err := f.sendNewer(ctx, append(slices.Collect(maps.Keys(unchanged)), ids[:last]...)); err != nil {
		return err
	}
	f.resume = match.Later(f.resume, started.Add(-commitLag))
	if err := f.sendNewer(ctx, ids[last:]); err != nil {
		return err
	}
	maps.DeleteFunc(f.sent, func(_ string, view sentView) bool {
		return view.updated.Before(f.resume) && view.updated.Before(f.newest.Add(-rereadInterval))
	})
	return nil
}

func (f *feed[B]) sendNewer(ctx context.Context, ids []string) error {
	for _, id := range ids {
		last, known := f.sent[id]
		game, err := f.games.load(ctx, id, nil)
		switch {
		case isNotFound(err) && known && !last.finished:
			return wentBack(id, last.version) // to before it was created, since only finished games are purged
		case isNotFound(err) || errors.Is(err, match.ErrDamaged) || err == nil && !game.VisibleTo(auth.FromContext(ctx)):
			delete(f.sent, id)
			continue
		case err != nil:
			return err
		}
		news, err := last.isNews(&game.Match)
		if err != nil {
			return err
		}
		unasked := (f.Label != "" && game.Label != f.Label) || (!known && game.Finished() && game.Updated.Before(f.floor))
		if news && !unasked {
			f.sent[id], f.newest = sentViewOf(&game.Match), match.Later(f.newest, game.Updated)
			if err := f.send(game.Game); err != nil {
				return err
			}
		}
	}
	return nil
}
