package host

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// record is a game on its way from its row and back.
type record[B match.Board] struct {
	*match.Game[B]
	// revision, listed and size describe the row as it was loaded or last saved.
	revision int64
	listed   gamestore.Listing
	size     int
	// due is the time of the game's next work, once this replica has saved it.
	due time.Time
	// receipt is the one that was asked for with the game.
	receipt gamestore.Receipt

	// callPlaysBot says that the call which saves the game will itself play a bot's turn that follows.
	callPlaysBot bool
	// alongside and next are stored with the game, or not at all. next is the game in which its players go on.
	alongside gamestore.Change
	next      *record[B]
}

// records loads and saves one kind of game, and tells everything that waits for a change.
type records[B match.Board] struct {
	gamestore.Store
	schedule        match.Schedule
	recent          recentGames[B]
	hub             *hub
	due, deliveries *queue
	metrics         *metrics
	warn            warner
	// restoreOptions is match.RestoreOptions for this kind of game.
	restoreOptions func(*match.Match) error
}

func newRecords[B match.Board](db store.DB, name string, config Config, restoreOptions func(*match.Match) error) *records[B] {
	r := &records[B]{
		Store:    gamestore.Store{DB: db},
		schedule: config.Schedule,
		recent:   newRecentGames[B](),
		hub:      newHub(),
		metrics:  newMetrics(config.Metrics, name),
		warn:     newWarner(config.Log),

		restoreOptions: restoreOptions,
	}
	r.due = newQueue(r.Store, gamestore.Games, r.now, config.Log)
	r.deliveries = newQueue(r.Store, gamestore.Deliveries, r.now, config.Log)
	return r
}

// now is as fine as the stored times, so that a game reads back as it was written.
func (r *records[B]) now() time.Time {
	return r.schedule.Calendar.Now().UTC().Truncate(time.Microsecond)
}

// load also finds the receipt under a key, which may be nil.
func (r *records[B]) load(ctx context.Context, id string, receiptKey []byte) (*record[B], error) {
	row, receipt, err := r.Load(ctx, id, receiptKey)
	if err != nil {
		return nil, err
	} else if row == nil {
		return nil, match.NotFound(id)
	}
	game, err := r.decode(ctx, *row)
	if err != nil {
		return nil, err
	}
	return &record[B]{Game: game, revision: row.Revision, listed: listingOf(&game.Match), size: len(row.Data), receipt: receipt}, nil
}

func isNotFound(err error) bool { return refusal.Reason(err) == "GAME_NOT_FOUND" }

func (r *records[B]) decode(ctx context.Context, row gamestore.Row) (*match.Game[B], error) {
	game, err := match.Decode[B](row.ID, row.Data)
	if err == nil {
		err = r.restoreOptions(&game.Match)
	}
	if err != nil {
		r.metrics.damaged.Inc()
		r.warn(ctx, "a damaged game is set aside", "game", row.ID, "error", err)
	}
	return game, err
}

// errUnchanged is how a change tells update that there is nothing to store.
var errUnchanged = errors.New("nothing to store")

// update is the one way to change a stored game. It starts again whenever another write came first.
func (r *records[B]) update(ctx context.Context, id string, receiptKey []byte, change func(*record[B]) error) (game *record[B], err error) {
	err = untilStored(ctx, func() error {
		var remembered bool
		if game, remembered = r.recent.take(id, receiptKey); !remembered {
			if game, err = r.load(ctx, id, receiptKey); err != nil {
				return err
			}
		}
		switch err := change(game); {
		case err == nil:
			return r.save(ctx, game)
		case remembered:
			return store.ErrRaced // the copy may be out of date, so only the row can refuse a change
		case errors.Is(err, errUnchanged):
			return nil
		default:
			return err
		}
	})
	return game, err
}

// untilStored repeats a write for as long as it loses races. From the third try on it waits first, for
// a random and growing time, so that many writers of one game do not keep colliding.
func untilStored(ctx context.Context, write func() error) error {
	const longestWait = 64 * time.Millisecond
	for wait := time.Duration(0); ctx.Err() == nil; wait = min(max(2*wait, time.Millisecond), longestWait) {
		if err := write(); !errors.Is(err, store.ErrRaced) {
			return err
		}
		time.Sleep(rand.N(wait + 1))
	}
	return ctx.Err()
}

// save stores a game, with all that goes with it.
func (r *records[B]) save(ctx context.Context, game *record[B]) error {
	var change gamestore.Change
	var afterwards []func()
	for ; game != nil; game = game.next {
		announce, err := r.put(&change, game)
		if err != nil {
			return err
		}
		afterwards = append(afterwards, announce)
	}
	if err := r.Apply(ctx, change); err != nil {
		return err
	}
	for _, announce := range afterwards {
		announce()
	}
	return nil
}

// put adds a game to a change. It returns what to do once that is stored: to tell the watchers, the
// queues and the metrics, and to make the record the new row's.
func (r *records[B]) put(change *gamestore.Change, game *record[B]) (announce func(), err error) {
	ended := game.Finished() && game.listed.State != matchv1.State_STATE_FINISHED
	if ended {
		game.SignShareText(r.schedule.Realm(game.Realm))
	}
	data, err := match.Encode(game.Game)
	if err != nil {
		return nil, err
	}
	now, listed, undelivered := r.now(), listingOf(&game.Match), game.Finished() && !game.Reported
	due := r.schedule.NextWork(&game.Match, now)
	if game.callPlaysBot && game.AwaitsBot() {
		due = now.Add(lease) // the workers step in only if the call dies
	}
	revision := change.Put(gamestore.Row{ID: game.ID, Revision: game.revision, Data: data}, game.Updated, due)
	change.Relist(game.ID, game.listed, listed)
	if game.listed.State == matchv1.State_STATE_WAITING && listed.State != matchv1.State_STATE_WAITING {
		change.DropSeek(game.ID)
	}
	if undelivered {
		change.AddDelivery(game.ID, now)
	}
	*change = append(*change, game.alongside...)

	return func() {
		notice := notice(game.ID, listed.Audiences)
		r.hear(notice)
		r.DB.Publish(notice)
		r.due.expect(due)
		if undelivered {
			r.deliveries.expect(now)
		}
		if game.revision == 0 {
			r.metrics.created.Inc()
		}
		if ended {
			r.metrics.finished.WithLabelValues(game.Outcome.Ending.String()).Inc()
		}
		game.revision, game.listed, game.size, game.due = revision, listed, len(data), due
	}, nil
}

// hear takes the notice of a change, this replica's or another's.
func (r *records[B]) hear(notice string) {
	id, _, _ := strings.Cut(notice, "\t")
	r.recent.Invalidate(id)
	r.hub.hear(notice)
}
