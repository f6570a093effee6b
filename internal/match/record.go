package match

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// storedFormat has the options of all stored JSON. What was written here needs no search for repeated names.
var storedFormat = json.JoinOptions(jsonv1.FormatDurationAsNano(true), jsontext.AllowDuplicateNames(true))

// record is a game on its way from its row and back.
type record[B any] struct {
	*Game[B]
	// revision counts every write of the row, also those that make no new version. It is 0 for
	// a game not yet stored.
	revision int64
	// listed is the game's listing as it is stored.
	listed listing
	// size is the length of the row's JSON.
	size int
	// found is the receipt that was asked for with the game.
	found receipt
	// due is the time of the game's next work, as last saved.
	due time.Time

	// attended says that the writer itself will play a bot's turn that follows.
	attended bool
	// alongside, which changes receipts, and rematch are stored with the game, or not at all.
	alongside []store.Statement
	rematch   *record[B]
}

func notFound(id string) error {
	return refusal.NotFound("GAME_NOT_FOUND", "there is no game %q that you may see", id)
}

func (h *Host[R, B, V]) load(ctx context.Context, id string) (*record[B], error) {
	return h.loadWith(ctx, id, nil)
}

// loadWith also finds the receipt under a key, if there is one, in the same read.
func (h *Host[R, B, V]) loadWith(ctx context.Context, id string, receiptKey []byte) (*record[B], error) {
	if !isID(id) {
		return nil, notFound(id)
	}
	game := &record[B]{found: receipt{key: receiptKey}}
	var data []byte
	err := h.db.QueryRow(ctx, `SELECT g.revision, g.data, r.key IS NOT NULL, r.digest, r.reply
		FROM games g LEFT JOIN receipts r ON r.key = $3 WHERE g.number = $1 AND g.id = $2`, numberOf(id), id, receiptKey,
	).Scan(&game.revision, &data, &game.found.stored, &game.found.digest, &game.found.reply)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, notFound(id)
	} else if err != nil {
		return nil, err
	}
	if game.Game, err = decode[B](id, data); err != nil {
		return nil, err
	}
	game.listed, game.size = game.listing(), len(data)
	return game, nil
}

func decode[B any](id string, data []byte) (*Game[B], error) {
	game := new(Game[B])
	if err := json.Unmarshal(data, game, storedFormat); err != nil {
		// Not wrapped: a board's replay fails with refusals, but this is no fault of the caller's.
		return nil, fmt.Errorf("the stored game %s is damaged: %s", id, err.Error())
	}
	return game, nil
}

// errUnchanged is how a change tells update that there is nothing to store.
var errUnchanged = errors.New("nothing to store")

// update loads a game, changes it and stores it, and starts again whenever another write came first.
func (h *Host[R, B, V]) update(ctx context.Context, id string, change func(*record[B]) error) (*record[B], error) {
	return h.updateWith(ctx, id, nil, change)
}

func (h *Host[R, B, V]) updateWith(ctx context.Context, id string, receiptKey []byte, change func(*record[B]) error) (*record[B], error) {
	for ctx.Err() == nil {
		game, err := h.loadWith(ctx, id, receiptKey)
		if err != nil {
			return nil, err
		}
		if err = change(game); err == nil {
			err = h.save(ctx, game)
		}
		if err == nil || errors.Is(err, errUnchanged) {
			return game, nil
		} else if !errors.Is(err, store.ErrRaced) {
			return nil, err
		}
	}
	return nil, ctx.Err()
}

// save stores a game, with all that goes with it, and tells its watchers.
func (h *Host[R, B, V]) save(ctx context.Context, game *record[B]) error {
	games := []*record[B]{game}
	if game.rematch != nil {
		games = append(games, game.rematch)
	}
	var statements []store.Statement
	for _, game := range games {
		game.due = h.nextWork(&game.Match, game.attended)
		own, err := game.statements()
		if err != nil {
			return err
		}
		statements = append(statements, own...)
	}
	if err := h.db.Apply(ctx, statements); err != nil {
		return err
	}
	for _, game := range games {
		h.stored(game)
	}
	return nil
}

func (r *record[B]) statements() ([]store.Statement, error) {
	data, err := json.Marshal(r.Game, storedFormat)
	if err != nil {
		return nil, err
	}
	r.size = len(data)
	number := numberOf(r.ID)
	row := store.Statement{
		Query: "UPDATE games SET revision = $2 + 1, updated_at = $3, due_at = $4, data = $5 WHERE number = $1 AND revision = $2",
		Args:  []any{number, r.revision, r.Updated.UnixMicro(), r.due.UnixMicro(), data},
		Guard: true,
	}
	if r.revision == 0 {
		row.Query = "INSERT INTO games (number, revision, updated_at, due_at, data, id) VALUES ($1, $2 + 1, $3, $4, $5, $6) ON CONFLICT DO NOTHING"
		row.Args = append(row.Args, r.ID)
	}
	return slices.Concat([]store.Statement{row}, relist(number, r.listed, r.listing()), r.alongside), nil
}

// stored passes a change on to watchers, the due work and the metrics, and makes the record the new row's.
func (h *Host[R, B, V]) stored(game *record[B]) {
	listed := game.listing()
	notice := notice(game.ID, listed.audiences)
	h.hear(notice)
	h.db.Publish(notice)
	if game.due.Sub(h.now()) < pollInterval {
		signal(h.alarm)
	}
	if game.revision == 0 {
		h.metrics.created.Inc()
	}
	if game.Finished() && game.listed.state != matchv1.State_STATE_FINISHED {
		h.metrics.finished.WithLabelValues(game.Outcome.Ending.String()).Inc()
	}
	game.revision, game.listed = game.revision+1, listed
}

// purge removes every trace of a game, unless it has changed since it was loaded.
func (h *Host[R, B, V]) purge(ctx context.Context, game *record[B]) error {
	for player := range game.LastReceipts {
		game.dropReceipts(player)
	}
	number := numberOf(game.ID)
	row := store.Statement{Query: "DELETE FROM games WHERE number = $1 AND revision = $2", Args: []any{number, game.revision}, Guard: true}
	return h.db.Apply(ctx, slices.Concat([]store.Statement{row}, relist(number, game.listed, listing{}), game.alongside))
}
