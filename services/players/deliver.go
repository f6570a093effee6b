package players

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/webhook"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	// sentAtOnce is how many messages a replica has on their way to one webhook.
	sentAtOnce = 8
	// claimLasts outlasts an attempt. If the replica that claimed a delivery dies, it then falls due again.
	claimLasts     = 2 * webhook.Timeout
	maxErrorLength = 200
)

// deliver sends due results until ctx ends. Each webhook has a goroutine of its own while it has any, so
// that a slow one holds up no other.
func (s *Service) deliver(ctx context.Context) {
	defer s.sender.Close()
	var (
		busy    sync.Map // of webhooks' ids
		senders sync.WaitGroup
	)
	defer senders.Wait()
	periodic.Run(ctx, s.config.Log, "look for webhooks' deliveries", time.Second, s.newDeliveries, func(ctx context.Context) error {
		due, err := store.All(ctx, s.db, store.Column[string], `
			SELECT id FROM webhooks w WHERE enabled AND EXISTS (SELECT 1 FROM deliveries WHERE webhook = w.id AND due_at <= $1)`,
			s.now().UnixMicro())
		for _, id := range due {
			if _, taken := busy.LoadOrStore(id, true); taken {
				continue
			}
			senders.Go(func() {
				defer busy.Delete(id)
				if err := s.sendDue(ctx, id); err != nil && ctx.Err() == nil {
					s.config.Log.Warn("a webhook's deliveries are put off", "webhook", id, "error", err)
				}
			})
		}
		return err
	})
}

// attempt is a delivery that this replica has claimed.
type attempt struct {
	number int64
	// earlier is how many attempts ended before this one.
	earlier int
}

// sendDue works through a webhook's due deliveries, a few at a time.
func (s *Service) sendDue(ctx context.Context, id string) error {
	for {
		h, err := loadHook(ctx, s.db, id)
		if found, err := store.Found(err); !found || !h.enabled {
			return err
		}
		claimed, err := s.claim(ctx, id)
		if err != nil || len(claimed) == 0 {
			return err
		}
		var sending sync.WaitGroup
		failures := make([]error, len(claimed))
		for i, a := range claimed {
			sending.Go(func() { failures[i] = s.send(ctx, h, a) })
		}
		sending.Wait()
		if err := cmp.Or(failures...); err != nil {
			return err
		}
	}
}

func (s *Service) claim(ctx context.Context, id string) (claimed []attempt, err error) {
	now := s.now()
	// The outer test of due_at is what fails for the second of two replicas that chose the same rows.
	err = s.db.Write(ctx, func(tx store.Querier) (err error) {
		claimed, err = store.All(ctx, tx, func(row store.Row) (a attempt, err error) {
			err = row.Scan(&a.number, &a.earlier)
			return a, err
		}, `UPDATE deliveries SET due_at = $3 WHERE webhook = $1 AND due_at <= $2 AND number IN (
				SELECT number FROM deliveries WHERE webhook = $1 AND due_at <= $2 ORDER BY due_at, number LIMIT $4)
			RETURNING number, attempts`, id, now.UnixMicro(), now.Add(claimLasts).UnixMicro(), sentAtOnce)
		return err
	})
	return claimed, err
}

// send makes an attempt and records how it went. The error is the database's, never the receiver's.
func (s *Service) send(ctx context.Context, h hook, a attempt) error {
	logged, err := s.resultsAfter(ctx, h.realm, a.number-1, 1)
	if err != nil {
		return err
	}
	if len(logged) == 0 || logged[0].number != a.number || logged[0].result == nil {
		// Its players have been deleted, or its rows are damaged.
		_, err := s.db.Exec(ctx, `DELETE FROM deliveries WHERE webhook = $1 AND number = $2`, h.id, a.number)
		return err
	}
	result := logged[0].result
	body, err := messageOf(result)
	if err != nil {
		return err
	}
	to := webhook.Endpoint{URL: h.url, Secrets: []string{h.secret}}
	if s.now().UnixMicro() < h.oldUntil {
		to.Secrets = append(to.Secrets, h.oldSecret)
	}
	status, failure := s.sender.Send(ctx, to, "result_"+result.GetGameId(), body)
	if ctx.Err() != nil {
		return ctx.Err() // the server is stopping, which is no fault of the receiver's
	}
	return s.recordAttempt(ctx, h, a, status, failure)
}

func messageOf(result *playersv1.GameResult) ([]byte, error) {
	data, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(result)
	if err != nil {
		return nil, err
	}
	return json.Marshal(struct {
		Type      string          `json:"type"`
		Timestamp time.Time       `json:"timestamp"`
		Data      json.RawMessage `json:"data"`
	}{"game.finished", result.GetEndTime().AsTime(), data})
}

func (s *Service) recordAttempt(ctx context.Context, h hook, a attempt, status int, failure error) error {
	now, state, why := s.now(), failed, ""
	var due sql.NullInt64
	if status/100 == 2 {
		state = delivered
	} else if wait, again := webhook.RetryAfter(a.earlier + 1); again && status != http.StatusGone {
		state, due = pending, sql.NullInt64{Int64: now.Add(wait).UnixMicro(), Valid: true}
	}
	if failure != nil {
		// It may quote whatever bytes the receiver sent.
		why = fmt.Sprintf("%.*s", maxErrorLength, auth.TidyName(strings.ToValidUTF8(failure.Error(), "?")))
	}
	_, err := s.db.Exec(ctx, `
		UPDATE deliveries SET state = $3, due_at = $4, attempts = attempts + 1, attempt_time = $5, status = $6, error = $7
		WHERE webhook = $1 AND number = $2`, h.id, a.number, state, due, now.UnixMicro(), status, why)
	if err == nil && status == http.StatusGone {
		_, err = s.db.Exec(ctx, `UPDATE webhooks SET enabled = FALSE WHERE id = $1`, h.id)
	}
	return err
}
