// Package gamestore is the SQL of a game service. It keeps games as rows of bytes, with their
// listings, receipts and times of due work, and knows nothing of what the bytes mean.
package gamestore

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// Store is one game service's database.
type Store struct{ DB store.DB }

// Row is a stored game.
type Row struct {
	ID string
	// Revision names one write of the row, and guards the next. It is 0 for a game not yet stored.
	Revision int64
	Data     []byte
}

// Load returns a game's row, or nil if there is none. It finds the receipt under a key, which may be
// nil, in the same read, so that a twin of a request is either found here or wins the save.
func (s Store) Load(ctx context.Context, id string, receiptKey []byte) (*Row, Receipt, error) {
	row, receipt := &Row{ID: id}, Receipt{Key: receiptKey}
	if !IsID(id) {
		return nil, receipt, nil
	}
	found, err := store.Found(s.DB.QueryRow(ctx, `SELECT g.revision, g.data, r.key IS NOT NULL, r.digest, r.reply
		FROM games g LEFT JOIN receipts r ON r.key = $3 WHERE g.number = $1 AND g.id = $2`, numberOf(id), id, receiptKey,
	).Scan(&row.Revision, &row.Data, &receipt.Stored, &receipt.Digest, &receipt.Reply))
	if !found {
		return nil, receipt, err
	}
	return row, receipt, nil
}

// Change gathers writes that are stored together or not at all. The first is to a game's row.
type Change []store.Statement

// Apply stores a change. It fails with store.ErrRaced if another write to one of its games came first.
func (s Store) Apply(ctx context.Context, change Change) error { return s.DB.Apply(ctx, change) }

func (c *Change) add(query string, args ...any) {
	*c = append(*c, store.Statement{Query: query, Args: args})
}

// guard adds a statement without whose effect the whole change fails.
func (c *Change) guard(query string, args ...any) {
	*c = append(*c, store.Statement{Query: query, Args: args, Guard: true})
}

// Put writes a row, provided that it is still at row.Revision, and returns its next revision.
//
// Revisions are drawn, not counted. After a failover to a standby that was behind, a count would give
// another history the same number again, and a replica that remembers the lost one would overwrite it.
func (c *Change) Put(row Row, updated, due time.Time) (revision int64) {
	revision = 1 + rand.Int64N(1<<62)
	args := []any{numberOf(row.ID), revision, updated.UnixMicro(), due.UnixMicro(), row.Data}
	if row.Revision == 0 {
		c.guard("INSERT INTO games (number, revision, updated_at, due_at, data, id) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
			append(args, row.ID)...)
	} else {
		c.guard("UPDATE games SET revision = $2, updated_at = $3, due_at = $4, data = $5 WHERE number = $1 AND revision = $6",
			append(args, row.Revision)...)
	}
	return revision
}

// Remove deletes a game's row, provided that it is still at a revision.
func (c *Change) Remove(id string, revision int64) {
	c.guard("DELETE FROM games WHERE number = $1 AND revision = $2", numberOf(id), revision)
	c.DropDelivery(id)
	c.DropSeek(id)
}
