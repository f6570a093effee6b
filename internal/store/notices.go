package store

import (
	"context"
	"crypto/rand"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// maxPayload leaves room for one more notice under PostgreSQL's 8,000 bytes.
	maxPayload = 6000
	// publishPause lets notices gather: a NOTIFY for each commit would halve the write rate.
	publishPause = 5 * time.Millisecond
	// quietLimit is how long a silent connection is trusted before it is pinged.
	quietLimit = 10 * time.Second
)

// notices carries lines between replicas by LISTEN and NOTIFY. A payload is the sender's name and
// then the notices, one a line.
type notices struct {
	pool           *pgxpool.Pool
	channel        string
	sender         string
	outbox         chan string
	stopPublishing func()
}

func newNotices(pool *pgxpool.Pool, channel string) *notices {
	n := &notices{pool: pool, channel: channel, sender: rand.Text(), outbox: make(chan string, 4096)}
	ctx, cancel := context.WithCancel(context.Background())
	var publishing sync.WaitGroup
	publishing.Go(func() { n.publish(ctx) })
	n.stopPublishing = func() {
		cancel()
		publishing.Wait()
	}
	return n
}

func (n *notices) Publish(notice string) {
	select {
	case n.outbox <- notice:
	default: // the database is away or slow, and a write must not wait for a hint
	}
}

func (n *notices) publish(ctx context.Context) {
	for {
		var payload strings.Builder
		select {
		case first := <-n.outbox:
			payload.WriteString(n.sender + "\n" + first)
		case <-ctx.Done():
			return
		}
		for len(n.outbox) > 0 && payload.Len() < maxPayload {
			payload.WriteString("\n" + <-n.outbox)
		}
		_, err := postgresQuerier{n.pool}.Exec(ctx, "SELECT pg_notify($1, $2)", n.channel, payload.String())
		if err != nil {
			slog.Debug("change notices were lost", "channel", n.channel, "error", err)
		}
		if payload.Len() < maxPayload {
			time.Sleep(publishPause)
		}
	}
}

func (n *notices) Listen(ctx context.Context, heard func(string), missed func()) {
	for {
		err := n.listenUntilBroken(ctx, heard, missed)
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			slog.Warn("listening for change notices again", "channel", n.channel, "error", err)
		}
	}
}

func (n *notices) listenUntilBroken(ctx context.Context, heard func(string), missed func()) error {
	conn, err := pgx.ConnectConfig(ctx, n.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := (postgresQuerier{conn}).Exec(ctx, "LISTEN "+pgx.Identifier{n.channel}.Sanitize()); err != nil {
		return err
	}
	missed()
	for {
		payload, err := nextPayload(ctx, conn)
		if err != nil {
			return err
		}
		if sender, lines, _ := strings.Cut(payload, "\n"); sender != n.sender {
			for notice := range strings.SplitSeq(lines, "\n") {
				heard(notice)
			}
		}
	}
}

func nextPayload(ctx context.Context, conn *pgx.Conn) (string, error) {
	for {
		quiet, cancel := context.WithTimeout(ctx, quietLimit)
		notification, err := conn.WaitForNotification(quiet)
		cancel()
		if err == nil {
			return notification.Payload, nil
		}
		ping, cancel := context.WithTimeout(ctx, connectTimeout)
		err = conn.Ping(ping)
		cancel()
		if err != nil {
			return "", err
		}
	}
}
