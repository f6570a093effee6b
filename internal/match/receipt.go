package match

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
)

// receipt records that a write was made, in the same transaction, so that it is made only once.
type receipt struct {
	// key is nil for a request without an id, which leaves no receipt.
	key []byte
	// digest tells the same request from another under the same id.
	digest []byte
	// reply is the first reply, less its view of the game.
	reply []byte
	// stored says that the write has been made. findReceipt then also names its game.
	stored bool
	gameID string
}

func fingerprint(parts ...string) []byte {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return sum[:16]
}

// requestKey returns the key of a request's receipt, or nil if it has no request id. It begins as the
// id does, so that ids which begin with their time, as UUIDv7s do, share the newest page of the index.
func requestKey(caller auth.Caller, req Request) []byte {
	const lead = 12
	id := req.GetRequestId()
	if id == "" {
		return nil
	}
	return append([]byte(id[:min(len(id), lead)]), fingerprint("request", caller.Player, id)...)
}

// claim makes what was found under a request's key that request's receipt, unless it is another's.
func (r *receipt) claim(req Request) error {
	if r.key == nil {
		return nil
	}
	content, err := proto.MarshalOptions{Deterministic: true}.Marshal(req)
	if err != nil {
		return err
	}
	digest := fingerprint(string(proto.MessageName(req)), string(content))
	if r.stored && !bytes.Equal(r.digest, digest) {
		return refusal.Invalid("REQUEST_ID_REUSED",
			"the request id %q has been used for a different request; give each request its own", req.GetRequestId())
	}
	r.digest = digest
	return nil
}

func (h *Host[R, B, V]) findReceipt(ctx context.Context, key []byte) (receipt, error) {
	r := receipt{key: key}
	if key == nil {
		return r, nil
	}
	err := h.db.QueryRow(ctx, `SELECT coalesce(g.id, ''), r.digest, r.reply
		FROM receipts r LEFT JOIN games g ON g.number = r.game WHERE r.key = $1`, key,
	).Scan(&r.gameID, &r.digest, &r.reply)
	if errors.Is(err, sql.ErrNoRows) {
		return r, nil
	}
	r.stored = true
	return r, err
}

// attach has a player's receipt stored with the game's next save, at the head of their chain.
func (r *record[B]) attach(player string, receipt receipt) {
	if receipt.key == nil {
		return
	}
	r.alongside = append(r.alongside, store.Statement{
		Query: "INSERT INTO receipts (key, game, previous, digest, reply) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
		Args:  []any{receipt.key, numberOf(r.ID), r.LastReceipts[player], receipt.digest, receipt.reply},
		Guard: true,
	})
	if r.LastReceipts == nil {
		r.LastReceipts = map[string][]byte{}
	}
	r.LastReceipts[player] = receipt.key
}

// dropReceipts has all of a player's receipts deleted with the game's next save or its purge.
func (r *record[B]) dropReceipts(player string) {
	r.alongside = append(r.alongside, store.Statement{
		Query: `WITH RECURSIVE chain AS (
				SELECT key, previous FROM receipts WHERE key = $1
				UNION ALL SELECT r.key, r.previous FROM chain JOIN receipts r ON r.key = chain.previous
			) DELETE FROM receipts WHERE key IN (SELECT key FROM chain)`,
		Args: []any{r.LastReceipts[player]},
	})
	delete(r.LastReceipts, player)
}

// write makes a player's change to a game once. change may fill in reply, which can be nil; for a
// repeated request it is not called, and reply is filled in as it was the first time.
func (h *Host[R, B, V]) write(
	ctx context.Context, req GameRequest, reply proto.Message, change func(*record[B], auth.Caller) error,
) (*record[B], error) {
	caller, err := auth.RequirePlayer(ctx)
	if err != nil {
		return nil, err
	}
	return h.updateWith(ctx, req.GetId(), requestKey(caller, req), once(caller, req, reply, change))
}

// writeQuickly is write for a change that is cheap to try twice.
func (h *Host[R, B, V]) writeQuickly(
	ctx context.Context, req GameRequest, reply proto.Message, change func(*record[B], auth.Caller) error,
) (*record[B], error) {
	if caller, err := auth.RequirePlayer(ctx); err == nil {
		game, err := h.updateRecent(ctx, req.GetId(), requestKey(caller, req), once(caller, req, reply, change))
		if game != nil || err != nil {
			return game, err
		}
	}
	return h.write(ctx, req, reply, change)
}

// once wraps a change in the keeping of its receipt.
func once[B any](caller auth.Caller, req GameRequest, reply proto.Message, change func(*record[B], auth.Caller) error) func(*record[B]) error {
	return func(game *record[B]) (err error) {
		// Read with the game: a twin of this request is then either found, or wins the save.
		receipt := game.found
		if err := receipt.claim(req); err != nil {
			return err
		}
		if reply != nil {
			if err := proto.Unmarshal(receipt.reply, reply); err != nil {
				return err
			}
		}
		if receipt.stored {
			return errUnchanged
		}
		if err := change(game, caller); err != nil {
			return err
		}
		receipt.reply, err = proto.Marshal(reply)
		game.attach(caller.Player, receipt)
		return err
	}
}
