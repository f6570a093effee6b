package host

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
)

// erasePlayer is a deletion.Eraser. It goes on past a game that fails, so that no other keeps the player's data.
func (r *records[B]) erasePlayer(ctx context.Context, realm, player string, upTo time.Time) error {
	lists := []string{playerAudience(realm, player), deleterAudience(realm, player), creatorAudience(realm, player)}
	ids, failure := r.Listed(ctx, lists[0])
	deleted, err := r.Listed(ctx, lists[1])
	if err := cmp.Or(failure, err); err != nil {
		return err
	}
	for _, id := range append(ids, deleted...) {
		_, err := r.update(ctx, id, nil, func(game *record[B]) error {
			if !game.Erase(player, upTo, r.now()) {
				return errUnchanged
			}
			game.alongside.DropReceipts(game.LastReceipts[player])
			delete(game.LastReceipts, player)
			return nil
		})
		if errors.Is(err, match.ErrDamaged) {
			err = r.Unlist(ctx, id, lists, playerAudience(realm, "%"))
		}
		if !isNotFound(err) {
			failure = cmp.Or(failure, err)
		}
	}
	// A seek ends with its game, unless that was damaged or was ended by a replica of the first release.
	return cmp.Or(failure, r.DropSeeksOf(ctx, player, upTo))
}

// purge removes every trace of a game, unless it has changed since it was loaded.
func (r *records[B]) purge(ctx context.Context, game *record[B]) error {
	var change gamestore.Change
	change.Remove(game.ID, game.revision)
	change.Relist(game.ID, game.listed, gamestore.Listing{})
	for _, newest := range game.LastReceipts {
		change.DropReceipts(newest)
	}
	return r.Apply(ctx, change)
}
