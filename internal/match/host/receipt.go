package host

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/refusal"
)

func fingerprint(parts ...string) []byte {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return sum[:16]
}

// requestKey returns the key of a request's receipt, or nil if it has no request id. It begins as the
// id does, so that ids which begin with their time, as UUIDv7s do, share the newest page of the index.
func requestKey(caller auth.Caller, req match.Request) []byte {
	const lead = 12
	id := req.GetRequestId()
	if id == "" {
		return nil
	}
	owner := caller.Player
	if owner == "" {
		owner = realmAudience(caller.Realm) // a backend that acts for nobody
	}
	return append([]byte(id[:min(len(id), lead)]), fingerprint("request", owner, id)...)
}

// claim makes what was found under a request's key that request's receipt, unless it is another's.
func claim(receipt *gamestore.Receipt, req match.Request) error {
	if receipt.Key == nil {
		return nil
	}
	content, err := proto.MarshalOptions{Deterministic: true}.Marshal(req)
	if err != nil {
		return err
	}
	digest := fingerprint(string(proto.MessageName(req)), string(content))
	if receipt.Stored && !bytes.Equal(receipt.Digest, digest) {
		return refusal.Invalid("REQUEST_ID_REUSED",
			"the request id %q has been used for a different request; give each request its own", req.GetRequestId())
	}
	receipt.Digest = digest
	return nil
}

// attach has a player's receipt stored with the game's next save, at the head of their chain.
func (r *record[B]) attach(player string, receipt gamestore.Receipt) {
	if receipt.Key == nil {
		return
	}
	r.alongside.AddReceipt(r.ID, receipt, r.LastReceipts[player])
	if r.LastReceipts == nil {
		r.LastReceipts = map[string][]byte{}
	}
	r.LastReceipts[player] = receipt.Key
}

// createOnce returns the game that a request has made already, or else has create store one with the
// receipt. It starts again if a twin of the request, a game of the same number or another seeker came first.
func (r *records[B]) createOnce(
	ctx context.Context, caller auth.Caller, req match.Request, create func(gamestore.Receipt) (*record[B], error),
) (game *record[B], err error) {
	err = untilStored(ctx, func() error {
		receipt, err := r.FindReceipt(ctx, requestKey(caller, req))
		if err := cmp.Or(err, claim(&receipt, req)); err != nil {
			return err
		}
		if receipt.Stored {
			game, err = r.load(ctx, receipt.GameID, nil)
		} else {
			game, err = create(receipt)
		}
		return err
	})
	return game, err
}

// write makes a change to a game once, for a caller whom require accepts. change may fill in reply,
// which can be nil; for a repeated request, reply is filled in as it was the first time.
func (r *records[B]) write(
	ctx context.Context, require func(context.Context) (auth.Caller, error),
	req match.GameRequest, reply proto.Message, change func(*record[B], auth.Caller) error,
) (*record[B], error) {
	caller, err := require(ctx)
	if err != nil {
		return nil, err
	}
	return r.update(ctx, req.GetId(), requestKey(caller, req), func(game *record[B]) (err error) {
		receipt := game.receipt
		if err := claim(&receipt, req); err != nil {
			return err
		}
		if reply != nil { // this also clears what an earlier try has left in it
			if err := proto.Unmarshal(receipt.Reply, reply); err != nil {
				return err
			}
		}
		if receipt.Stored {
			return errUnchanged
		}
		game.callPlaysBot = true
		if err := change(game, caller); err != nil {
			return err
		}
		receipt.Reply, err = proto.Marshal(reply)
		game.attach(caller.Player, receipt)
		return err
	})
}
