package gamestore

import (
	"context"
	"database/sql"
	"errors"
)

// Restriction returns whether a player is banned, and their name if that is locked, from the service's
// copy of the log of restrictions.
func (s Store) Restriction(ctx context.Context, realm, player string) (banned bool, lockedName *string, err error) {
	err = s.DB.QueryRow(ctx, "SELECT banned, locked_name FROM restrictions WHERE realm = $1 AND player = $2", realm, player).Scan(&banned, &lockedName)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil, nil
	}
	return banned, lockedName, err
}
