package gamestore

import (
	"context"

	"github.com/parlor/parlor/internal/store"
)

// Receipt records that a write was made, in the same transaction, so that it is made only once.
type Receipt struct {
	// Key is nil for a request without an id, which leaves no receipt.
	Key []byte
	// Digest tells the same request from another under the same id.
	Digest []byte
	// Reply is the first reply, less its view of the game.
	Reply []byte
	// Stored says that the write has been made. FindReceipt then also names its game.
	Stored bool
	GameID string
}

// FindReceipt returns what is stored under a key, if anything.
func (s Store) FindReceipt(ctx context.Context, key []byte) (r Receipt, err error) {
	if r.Key = key; key != nil {
		r.Stored, err = store.Found(s.DB.QueryRow(ctx, `SELECT coalesce(g.id, ''), r.digest, r.reply
			FROM receipts r LEFT JOIN games g ON g.number = r.game WHERE r.key = $1`, key,
		).Scan(&r.GameID, &r.Digest, &r.Reply))
	}
	return r, err
}

// AddReceipt stores a receipt that no other write has stored. previous is the key of the same
// player's last receipt in the game; that chain lets receipts be deleted without an index by game.
func (c *Change) AddReceipt(id string, r Receipt, previous []byte) {
	c.guard("INSERT INTO receipts (key, game, previous, digest, reply) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
		r.Key, numberOf(id), previous, r.Digest, r.Reply)
}

// DropReceipts deletes a chain of receipts, given the key of its newest.
func (c *Change) DropReceipts(newest []byte) {
	c.add(`WITH RECURSIVE chain AS (
			SELECT key, previous FROM receipts WHERE key = $1
			UNION ALL SELECT r.key, r.previous FROM chain JOIN receipts r ON r.key = chain.previous
		) DELETE FROM receipts WHERE key IN (SELECT key FROM chain)`, newest)
}
