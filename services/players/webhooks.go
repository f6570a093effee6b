package players

import (
	"context"

	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/webhook"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	maxWebhooks = 10
	// oldSecretLasts is how long a receiver has to take up a new secret.
	oldSecretLasts = 24 * time.Hour
)

// hook is a webhook's row.
type hook struct {
	id, realm, url       string
	enabled              bool
	createTime, oldUntil int64
	secret, oldSecret    string
	rotationID           string
}

// hookColumns are what scanHook reads.
const hookColumns = `id, realm, url, enabled, create_time, secret, old_secret, old_until, rotation_id`

func scanHook(row store.Row) (h hook, err error) {
	err = row.Scan(&h.id, &h.realm, &h.url, &h.enabled, &h.createTime, &h.secret, &h.oldSecret, &h.oldUntil, &h.rotationID)
	return h, err
}

func loadHook(ctx context.Context, db store.Querier, id string) (hook, error) {
	return scanHook(db.QueryRow(ctx, `SELECT `+hookColumns+` FROM webhooks WHERE id = $1`, id))
}

func hooksOf(ctx context.Context, db store.Querier, realm string) ([]hook, error) {
	return store.All(ctx, db, scanHook, `SELECT `+hookColumns+` FROM webhooks WHERE realm = $1 ORDER BY create_time, id`, realm)
}

func (h hook) message() *playersv1.Webhook {
	return &playersv1.Webhook{Id: h.id, Url: h.url, Enabled: h.enabled, CreateTime: timestamppb.New(time.UnixMicro(h.createTime))}
}

// ownHook returns a webhook of the backend that is calling. This is the one gate before a webhook.
func ownHook(ctx context.Context, db store.Querier, id string) (hook, error) {
	backend, err := auth.RequireBackendItself(ctx)
	if err != nil {
		return hook{}, err
	}
	found, err := loadHook(ctx, db, id)
	if errors.Is(err, sql.ErrNoRows) || err == nil && found.realm != backend.Realm {
		return hook{}, refusal.NotFound("WEBHOOK_NOT_FOUND", "you have no webhook with the id %q", id)
	}
	return found, err
}

// changeHook runs change on one of the caller's webhooks, while no result is being queued for it.
func (s *Service) changeHook(ctx context.Context, id string, change func(tx store.Querier, h hook) error) error {
	if _, err := auth.RequireBackendItself(ctx); err != nil {
		return err
	}
	return s.writeInOrder(ctx, func(tx store.Querier) error {
		found, err := ownHook(ctx, tx, id)
		if err != nil {
			return err
		}
		return change(tx, found)
	})
}

// CreateWebhook registers a webhook. Its id comes from the request id, so that a repeated call finds it.
func (s *Service) CreateWebhook(ctx context.Context, request *playersv1.CreateWebhookRequest) (*playersv1.CreateWebhookResponse, error) {
	backend, err := auth.RequireBackendItself(ctx)
	if err != nil {
		return nil, err
	}
	if err := webhook.CheckURL(request.GetUrl()); err != nil {
		return nil, err
	}
	sum := sha256.Sum256([]byte(backend.Realm + "\x00" + cmp.Or(request.GetRequestId(), rand.Text())))
	made := hook{id: hex.EncodeToString(sum[:12]), url: request.GetUrl(), enabled: true, createTime: s.now().UnixMicro(), secret: webhook.NewSecret()}
	err = s.writeInOrder(ctx, func(tx store.Querier) error {
		others, err := hooksOf(ctx, tx, backend.Realm)
		earlier := slices.IndexFunc(others, func(other hook) bool { return other.id == made.id })
		switch {
		case err != nil:
		case earlier >= 0 && others[earlier].url != made.url:
			err = refusal.Invalid("REQUEST_ID_REUSED", "this request id has made a webhook with another url")
		case earlier >= 0:
			made = others[earlier]
		case len(others) >= maxWebhooks:
			err = refusal.Limit("TOO_MANY_WEBHOOKS", "a realm may have %d webhooks: delete one first", maxWebhooks)
		default:
			_, err = tx.Exec(ctx, `INSERT INTO webhooks (id, realm, url, enabled, create_time, secret) VALUES ($1, $2, $3, TRUE, $4, $5)`,
				made.id, backend.Realm, made.url, made.createTime, made.secret)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &playersv1.CreateWebhookResponse{Webhook: made.message(), Secret: made.secret}, nil
}

// ListWebhooks lists a backend's webhooks.
func (s *Service) ListWebhooks(ctx context.Context, _ *playersv1.ListWebhooksRequest) (*playersv1.ListWebhooksResponse, error) {
	backend, err := auth.RequireBackendItself(ctx)
	if err != nil {
		return nil, err
	}
	hooks, err := hooksOf(ctx, s.db, backend.Realm)
	reply := &playersv1.ListWebhooksResponse{}
	for _, h := range hooks {
		reply.Webhooks = append(reply.Webhooks, h.message())
	}
	return reply, err
}

// DeleteWebhook removes a webhook and its log.
func (s *Service) DeleteWebhook(ctx context.Context, request *playersv1.DeleteWebhookRequest) (*playersv1.DeleteWebhookResponse, error) {
	return &playersv1.DeleteWebhookResponse{}, s.changeHook(ctx, request.GetId(), func(tx store.Querier, h hook) error {
		if _, err := tx.Exec(ctx, `DELETE FROM webhooks WHERE id = $1`, h.id); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `DELETE FROM deliveries WHERE webhook = $1`, h.id)
		return err
	})
}

// RotateWebhookSecret gives a webhook a new secret.
func (s *Service) RotateWebhookSecret(ctx context.Context, request *playersv1.RotateWebhookSecretRequest) (*playersv1.RotateWebhookSecretResponse, error) {
	reply := &playersv1.RotateWebhookSecretResponse{}
	err := s.changeHook(ctx, request.GetId(), func(tx store.Querier, h hook) (err error) {
		if repeated := request.GetRequestId() != "" && request.GetRequestId() == h.rotationID; !repeated {
			h.secret, h.oldUntil = webhook.NewSecret(), s.now().Add(oldSecretLasts).UnixMicro()
			_, err = tx.Exec(ctx, `UPDATE webhooks SET old_secret = secret, secret = $2, old_until = $3, rotation_id = $4 WHERE id = $1`,
				h.id, h.secret, h.oldUntil, request.GetRequestId())
		}
		reply.Secret, reply.OldSecretExpireTime = h.secret, timestamppb.New(time.UnixMicro(h.oldUntil))
		return err
	})
	return reply, err
}
