package gamestore

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// StillOpen is the closing time of an unfinished game. With it, the games that may have changed
// since a time are one range of an index, and a move need not touch that index.
const StillOpen int64 = math.MaxInt64

// Listing is where and how a game is listed. An audience names one list, such as a player's games.
type Listing struct {
	Audiences []string
	State     matchv1.State
	// ClosedAt is the time of a finished game's last change, in microseconds, or StillOpen.
	ClosedAt int64
	Label    string
}

// Relist turns one listing of a game into another.
func (c *Change) Relist(id string, from, to Listing) {
	for _, audience := range from.Audiences {
		if !slices.Contains(to.Audiences, audience) {
			c.add("DELETE FROM listings WHERE audience = $1 AND game = $2", audience, numberOf(id))
		}
	}
	var label any
	if to.Label != "" {
		label = []byte(to.Label)
	}
	for _, audience := range to.Audiences {
		if from.State != to.State || from.ClosedAt != to.ClosedAt || !slices.Contains(from.Audiences, audience) {
			c.add(`INSERT INTO listings (audience, game, state, closed_at, label) VALUES ($1, $2, $3, $4, $5)
				ON CONFLICT (audience, game) DO UPDATE SET state = excluded.state, closed_at = excluded.closed_at`,
				audience, numberOf(id), int32(to.State), to.ClosedAt, label)
		}
	}
}

// Selection picks games from one audience's list. An empty label or state picks any.
type Selection struct {
	Audience string
	Label    string
	State    matchv1.State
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

func (s Selection) conditions() *conditions {
	c := new(conditions)
	c.and("l.audience = $%d", s.Audience)
	if s.Label != "" {
		c.and("l.label = $%d", []byte(s.Label))
	}
	if s.State != matchv1.State_STATE_UNSPECIFIED {
		c.and("l.state = $%d", int32(s.State))
	}
	if s.State == matchv1.State_STATE_WAITING || s.State == matchv1.State_STATE_ACTIVE {
		c.and("l.closed_at = $%d", StillOpen) // implied, but it selects the better index
	}
	return c
}

// Page returns up to size games older than the id before, or with none the newest.
func (s Store) Page(ctx context.Context, selection Selection, before string, size int) ([]Row, error) {
	c := selection.conditions()
	if before != "" {
		c.and("l.game < $%d", numberOf(before))
	}
	query := fmt.Sprintf("SELECT g.id, g.data%s ORDER BY l.game DESC LIMIT $%d", c.from(), len(c.args)+1)
	return store.All(ctx, s.DB, func(from store.Row) (row Row, err error) {
		err = from.Scan(&row.ID, &row.Data)
		return row, err
	}, query, append(c.args, size)...)
}

// ChangedSince returns the ids of the games changed since a time, the least recent first; for the
// zero time, those of the unfinished games.
func (s Store) ChangedSince(ctx context.Context, selection Selection, since time.Time) ([]string, error) {
	c := selection.conditions()
	if since.IsZero() {
		c.and("l.closed_at = $%d", StillOpen)
	} else {
		c.and("l.closed_at >= $%d", since.UnixMicro())
		c.and("g.updated_at >= $%d", since.UnixMicro())
	}
	return store.All(ctx, s.DB, store.Column[string], "SELECT g.id"+c.from()+" ORDER BY g.updated_at", c.args...)
}

// Listed returns the ids of all the games in one list.
func (s Store) Listed(ctx context.Context, audience string) ([]string, error) {
	c := Selection{Audience: audience}.conditions()
	return store.All(ctx, s.DB, store.Column[string], "SELECT g.id"+c.from(), c.args...)
}

// Count returns the length of one list.
func (s Store) Count(ctx context.Context, audience string) (int, error) {
	return store.Column[int](s.DB.QueryRow(ctx, "SELECT count(*) FROM listings WHERE audience = $1", audience))
}

// Unlist takes a game whose data cannot be read out of one player's lists. If no other list matches
// the LIKE pattern of players' audiences, the game was that player's alone, and every trace of it goes.
// It reads whole tables, which only something as rare as damage may do.
func (s Store) Unlist(ctx context.Context, id string, audiences []string, players string) error {
	return s.DB.Write(ctx, func(tx store.Querier) (err error) {
		for _, audience := range audiences {
			if _, err := tx.Exec(ctx, "DELETE FROM listings WHERE audience = $1 AND game = $2", audience, numberOf(id)); err != nil {
				return err
			}
		}
		others, err := store.Column[int](tx.QueryRow(ctx, "SELECT count(*) FROM listings WHERE game = $1 AND audience LIKE $2", numberOf(id), players))
		for _, rows := range []string{"listings WHERE game", "receipts WHERE game", "deliveries WHERE number", "games WHERE number"} {
			if err == nil && others == 0 {
				_, err = tx.Exec(ctx, "DELETE FROM "+rows+" = $1", numberOf(id))
			}
		}
		return err
	})
}
