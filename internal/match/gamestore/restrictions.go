package gamestore

import (
	"context"

	"github.com/parlor/parlor/internal/store"
)

// Restriction returns whether a player is banned, and their name if that is locked, from the service's
// copy of the log of restrictions.
func (s Store) Restriction(ctx context.Context, realm, player string) (banned bool, lockedName *string, err error) {
	row := s.DB.QueryRow(ctx, "SELECT banned, locked_name FROM restrictions WHERE realm = $1 AND player = $2", realm, player)
	_, err = store.Found(row.Scan(&banned, &lockedName))
	return banned, lockedName, err
}
