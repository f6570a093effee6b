package match

import (
	"context"
	"maps"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
)

// commitLag bounds how long after its time a change becomes readable, clock skew included.
const commitLag = 30 * time.Second

// WatchAllRequest is any game's request to watch all of the caller's games.
type WatchAllRequest interface {
	GetSince() *timestamppb.Timestamp
	GetLabel() string
}

// WatchAll sends the views of the caller's games as they change, until ctx ends. With each goes a
// time from which a later stream would miss nothing.
func (h *Host[R, B, V]) WatchAll(ctx context.Context, req WatchAllRequest, send func(V, *timestamppb.Timestamp) error) error {
	caller, err := auth.RequireRealm(ctx)
	if err != nil {
		return err
	}
	f := &feed[R, B, V]{
		host:      h,
		selection: selection{audience: audienceOf(caller), label: req.GetLabel()},
		send:      send,
		floor:     h.now(),
		sent:      map[string]sentView{},
	}
	if since := req.GetSince(); since != nil {
		f.resume = later(since.AsTime(), time.Unix(0, 0))
		f.floor = f.resume
	}
	changes := h.hub.subscribe(f.audience)
	defer h.hub.unsubscribe(changes)
	h.metrics.watchers.Inc()
	defer h.metrics.watchers.Dec()
	// There may be no view to send for long, and the caller should know that it is being served.
	if err := grpc.SendHeader(ctx, nil); err != nil {
		return err
	}
	return f.run(ctx, changes)
}

// feed is one stream of many games.
type feed[R CreateRequest, B, V any] struct {
	selection
	host *Host[R, B, V]
	send func(V, *timestamppb.Timestamp) error
	// floor is the time before which a game's end is no news.
	floor time.Time
	// resume is a time before which every change has been sent.
	resume time.Time
	// sent keeps a reread from repeating views.
	sent map[string]sentView
}

type sentView struct {
	version int32
	updated time.Time
}

func (f *feed[R, B, V]) run(ctx context.Context, changes *subscription) error {
	reread := time.NewTicker(nextReread())
	defer reread.Stop()
	catchUp := func() error { return f.catchUp(ctx) }
	err := rpc.OnFreshStack(catchUp)
	for err == nil {
		select {
		case <-changes.wake:
			changed, unsure := f.host.hub.take(changes)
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
func (f *feed[R, B, V]) catchUp(ctx context.Context) error {
	started := f.host.now()
	ids, err := f.host.changedSince(ctx, f.selection, f.resume)
	if err != nil {
		return err
	}
	// The last view carries the new time, since nothing else may follow it for long.
	last := max(len(ids)-1, 0)
	if err := f.sendNewer(ctx, ids[:last]); err != nil {
		return err
	}
	f.resume = later(f.resume, started.Add(-commitLag))
	if err := f.sendNewer(ctx, ids[last:]); err != nil {
		return err
	}
	maps.DeleteFunc(f.sent, func(_ string, view sentView) bool { return view.updated.Before(f.resume) })
	return nil
}

func (f *feed[R, B, V]) sendNewer(ctx context.Context, ids []string) error {
	for _, id := range ids {
		game, err := f.host.loadVisible(ctx, id)
		if refusal.Reason(err) == "GAME_NOT_FOUND" {
			continue
		} else if err != nil {
			return err
		}
		last, known := f.sent[id]
		unasked := (f.label != "" && game.Label != f.label) || (!known && game.Finished() && game.Updated.Before(f.floor))
		if unasked || game.Version <= last.version {
			continue
		}
		f.sent[id] = sentView{game.Version, game.Updated}
		if err := f.send(f.host.view(game, auth.FromContext(ctx)), Timestamp(f.resume)); err != nil {
			return err
		}
	}
	return nil
}
