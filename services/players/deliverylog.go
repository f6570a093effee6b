package players

import (
	"context"

	"database/sql"
	"errors"
	"math"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	// keepDeliveries is how long the log keeps a delivery after its last attempt.
	keepDeliveries = 7 * 24 * time.Hour
	maxReplayed    = 10_000

	pending   = int32(playersv1.DeliveryState_DELIVERY_STATE_PENDING)
	delivered = int32(playersv1.DeliveryState_DELIVERY_STATE_DELIVERED)
	failed    = int32(playersv1.DeliveryState_DELIVERY_STATE_FAILED)
)

// queueDeliveries makes a result due at each of its realm's webhooks.
func queueDeliveries(ctx context.Context, tx store.Querier, realm string, number int64) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO deliveries (webhook, number, state, due_at)
		SELECT id, CAST($2 AS BIGINT), CAST($3 AS INTEGER), 0 FROM webhooks WHERE realm = $1 AND enabled`, realm, number, pending)
	return err
}

// logPlace is where a page starts in a list that runs backwards through the log of results.
type logPlace struct {
	Number int64 `json:"number"`
}

// ListDeliveries reads a webhook's log.
func (s *Service) ListDeliveries(ctx context.Context, request *playersv1.ListDeliveriesRequest) (*playersv1.ListDeliveriesResponse, error) {
	h, err := ownHook(ctx, s.db, request.GetId())
	if err != nil {
		return nil, err
	}
	start := logPlace{math.MaxInt64}
	if err := readPageToken(request.GetPageToken(), &start); err != nil {
		return nil, err
	}
	size := pageSize(request.GetPageSize())
	// The join leaves out a result whose players have all been deleted, and takes one row of any other.
	rows, err := store.All(ctx, s.db, s.scanDelivery, `
		SELECT d.number, h.kind, h.game_id, d.state, d.attempts, d.attempt_time, d.status, d.error, d.due_at
		FROM deliveries d JOIN history h ON h.realm = $1 AND h.number = d.number
			AND h.player = (SELECT MIN(player) FROM history WHERE realm = $1 AND number = d.number)
		WHERE d.webhook = $2 AND d.number <= $3 AND ($4 = 0 OR d.state = $4) ORDER BY d.number DESC LIMIT $5`,
		h.realm, h.id, start.Number, int32(request.GetState()), size+1)
	reply := &playersv1.ListDeliveriesResponse{}
	rows, reply.NextPageToken = cutPage(rows, size, func(next deliveryRow) any { return next.logPlace })
	for _, row := range rows {
		reply.Deliveries = append(reply.Deliveries, row.delivery)
	}
	return reply, err
}

type deliveryRow struct {
	logPlace
	delivery *playersv1.Delivery
}

func (s *Service) scanDelivery(row store.Row) (r deliveryRow, err error) {
	var (
		attempted int64
		due       sql.NullInt64
	)
	d := &playersv1.Delivery{}
	err = row.Scan(&r.Number, &d.Kind, &d.GameId, &d.State, &d.AttemptCount, &attempted, &d.HttpStatus, &d.Error, &due)
	if d.AttemptCount > 0 {
		d.AttemptTime = timestamppb.New(time.UnixMicro(attempted))
	}
	if due.Valid {
		d.NextAttemptTime = timestamppb.New(time.UnixMicro(max(due.Int64, s.now().UnixMicro())))
	}
	r.delivery = d
	return r, err
}

// ReplayWebhook queues results again.
func (s *Service) ReplayWebhook(ctx context.Context, request *playersv1.ReplayWebhookRequest) (*playersv1.ReplayWebhookResponse, error) {
	reply := &playersv1.ReplayWebhookResponse{}
	err := s.changeHook(ctx, request.GetId(), func(tx store.Querier, h hook) error {
		if _, err := tx.Exec(ctx, `UPDATE webhooks SET enabled = TRUE WHERE id = $1`, h.id); err != nil {
			return err
		}
		if request.GetSince() != nil {
			return replaySince(ctx, tx, h, request.GetSince().AsTime(), reply)
		}
		queued, err := tx.Exec(ctx, `UPDATE deliveries SET state = $2, due_at = 0, attempts = 0 WHERE webhook = $1 AND state = $3`,
			h.id, pending, failed)
		reply.QueuedCount = int32(queued)
		return err
	})
	s.newDeliveries.Ring()
	return reply, err
}

// replaySince finds results by their numbers, which are the microseconds at which they were logged.
func replaySince(ctx context.Context, tx store.Querier, h hook, since time.Time, reply *playersv1.ReplayWebhookResponse) error {
	end, err := store.Column[int64](tx.QueryRow(ctx, `
		SELECT DISTINCT number FROM history WHERE realm = $1 AND number >= $2 ORDER BY number LIMIT 1 OFFSET $3`,
		h.realm, since.UnixMicro(), maxReplayed))
	switch {
	case errors.Is(err, sql.ErrNoRows):
		end = math.MaxInt64
	case err != nil:
		return err
	default:
		reply.NextSince = timestamppb.New(time.UnixMicro(end))
	}
	queued, err := tx.Exec(ctx, `
		INSERT INTO deliveries (webhook, number, state, due_at)
		SELECT DISTINCT CAST($1 AS TEXT), number, CAST($2 AS INTEGER), 0 FROM history WHERE realm = $3 AND number >= $4 AND number < $5
		ON CONFLICT (webhook, number) DO UPDATE SET state = excluded.state, due_at = 0, attempts = 0`,
		h.id, pending, h.realm, since.UnixMicro(), end)
	reply.QueuedCount = int32(queued)
	return err
}

func (s *Service) purgeDeliveries(ctx context.Context) error {
	_, err := s.db.Exec(ctx, `DELETE FROM deliveries WHERE due_at IS NULL AND attempt_time < $1`, s.now().Add(-keepDeliveries).UnixMicro())
	return err
}
