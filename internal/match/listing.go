package match

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// An audience names a list of games.

func playerAudience(realm, player string) string { return "p/" + realm + "/" + player }

// deleterAudience holds what a player has deleted, which erasing that player must still find.
func deleterAudience(realm, player string) string { return "d/" + realm + "/" + player }

// creatorAudience holds the unfinished games that count against a player's limit.
func creatorAudience(realm, player string) string { return "c/" + realm + "/" + player }

func realmAudience(realm string) string { return "r/" + realm }

func audienceOf(caller auth.Caller) string {
	if caller.Player == "" {
		return realmAudience(caller.Realm)
	}
	return playerAudience(caller.Realm, caller.Player)
}

// stillOpen is the closing time of an unfinished game. With it, the games that may have changed
// since a time are one range of an index, and a move need not touch that index.
const stillOpen int64 = math.MaxInt64

// listing is where and how a game is listed. It follows from the game alone.
type listing struct {
	audiences []string
	state     matchv1.State
	closedAt  int64
	label     string
}

func (m *Match) listing() listing {
	l := listing{state: m.State(), closedAt: stillOpen, label: m.Label}
	for _, player := range m.players() {
		if slices.Contains(m.DeletedBy, player) {
			l.audiences = append(l.audiences, deleterAudience(m.Realm, player))
		} else {
			l.audiences = append(l.audiences, playerAudience(m.Realm, player))
		}
	}
	if m.Realm != auth.GuestRealm && !m.discarded() {
		l.audiences = append(l.audiences, realmAudience(m.Realm))
	}
	if m.Finished() {
		l.closedAt = m.Updated.UnixMicro()
	} else if m.Creator != "" {
		l.audiences = append(l.audiences, creatorAudience(m.Realm, m.Creator))
	}
	return l
}

// relist returns the statements that turn one listing of a game into another.
func relist(number int64, from, to listing) []store.Statement {
	var statements []store.Statement
	for _, audience := range from.audiences {
		if !slices.Contains(to.audiences, audience) {
			statements = append(statements, store.Statement{
				Query: "DELETE FROM listings WHERE audience = $1 AND game = $2",
				Args:  []any{audience, number},
			})
		}
	}
	var label any
	if to.label != "" {
		label = []byte(to.label)
	}
	for _, audience := range to.audiences {
		if from.state != to.state || from.closedAt != to.closedAt || !slices.Contains(from.audiences, audience) {
			statements = append(statements, store.Statement{
				Query: `INSERT INTO listings (audience, game, state, closed_at, label) VALUES ($1, $2, $3, $4, $5)
					ON CONFLICT (audience, game) DO UPDATE SET state = excluded.state, closed_at = excluded.closed_at`,
				Args: []any{audience, number, int32(to.state), to.closedAt, label},
			})
		}
	}
	return statements
}

// selection picks games from one audience's list.
type selection struct {
	audience string
	label    string
	state    matchv1.State
}

// conditions gathers a WHERE clause over listings l and games g.
type conditions struct {
	terms []string
	args  []any
}

// and adds a term, in which %d stands for the number of its argument.
func (c *conditions) and(term string, arg any) {
	c.args = append(c.args, arg)
	c.terms = append(c.terms, fmt.Sprintf(term, len(c.args)))
}

func (c *conditions) from() string {
	return " FROM listings l JOIN games g ON g.number = l.game WHERE " + strings.Join(c.terms, " AND ")
}

func (s selection) conditions() *conditions {
	c := new(conditions)
	c.and("l.audience = $%d", s.audience)
	if s.label != "" {
		c.and("l.label = $%d", []byte(s.label))
	}
	if s.state != matchv1.State_STATE_UNSPECIFIED {
		c.and("l.state = $%d", int32(s.state))
	}
	if s.state == matchv1.State_STATE_WAITING || s.state == matchv1.State_STATE_ACTIVE {
		c.and("l.closed_at = $%d", stillOpen) // implied, but it selects the better index
	}
	return c
}

// page returns up to size games older than the id before, or with none the newest.
func (h *Host[R, B, V]) page(ctx context.Context, s selection, before string, size int) ([]*Game[B], error) {
	c := s.conditions()
	if before != "" {
		c.and("l.game < $%d", numberOf(before))
	}
	query := fmt.Sprintf("SELECT g.id, g.data%s ORDER BY l.game DESC LIMIT $%d", c.from(), len(c.args)+1)
	return store.All(ctx, h.db, func(row store.Row) (*Game[B], error) {
		var id string
		var data []byte
		if err := row.Scan(&id, &data); err != nil {
			return nil, err
		}
		return decode[B](id, data)
	}, query, append(c.args, size)...)
}

// changedSince returns the ids of the games changed since a time, the least recent first; for the
// zero time, those of the unfinished games.
func (h *Host[R, B, V]) changedSince(ctx context.Context, s selection, since time.Time) ([]string, error) {
	c := s.conditions()
	if since.IsZero() {
		c.and("l.closed_at = $%d", stillOpen)
	} else {
		c.and("l.closed_at >= $%d", since.UnixMicro())
		c.and("g.updated_at >= $%d", since.UnixMicro())
	}
	return store.All(ctx, h.db, store.Column[string], "SELECT g.id"+c.from()+" ORDER BY g.updated_at", c.args...)
}
