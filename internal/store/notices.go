package store

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/parlor/parlor/internal/periodic"
)

const (
	// maxPayload leaves room for one more notice under PostgreSQL's 8,000 bytes.
	maxPayload = 6000
	// publishPause lets notices gather: a NOTIFY for each commit would halve the write rate.
	publishPause = 5 * time.Millisecond
	// quietLimit is how long a silent connection is trusted before it is pinged.
	quietLimit = 10 * time.Second
	// rereadInterval is how often watchers read their games where notices cannot be heard.
	rereadInterval = time.Second
)

// notices carries lines between replicas by LISTEN and NOTIFY. A payload is the sender's name and
// then the notices, one a line.
type notices struct {
	db             *postgresDB
	log            *slog.Logger
	channel        string
	sender         string
	outbox         chan string
	stopPublishing func()
}

func newNotices(db *postgresDB, channel string, log *slog.Logger) *notices {
	n := &notices{db: db, log: log, channel: channel, sender: rand.Text(), outbox: make(chan string, 4096)}
	n.stopPublishing = periodic.InBackground(n.publish)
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
		_, err := n.db.Exec(ctx, "SELECT pg_notify($1, $2)", n.channel, payload.String())
		if err != nil {
			n.log.Debug("change notices were lost", "error", err)
		}
		if payload.Len() < maxPayload {
			time.Sleep(publishPause)
		}
	}
}

var errPooled = errors.New("the database URL leads through a pooler or a proxy, where LISTEN may not work")

func (n *notices) Listen(ctx context.Context, heard func(string), missed func()) {
	for {
		err := n.listenUntilBroken(ctx, heard, missed)
		if errors.Is(err, errPooled) {
			break
		}
		if !periodic.Sleep(ctx, time.Second) {
			return
		}
		n.log.Warn("listening for change notices again", "error", err)
	}
	n.log.Warn("watchers will read their games every second; give --database-direct-url to spare them that", "error", errPooled)
	for periodic.Sleep(ctx, rereadInterval) {
		missed()
	}
}

func (n *notices) listenUntilBroken(ctx context.Context, heard func(string), missed func()) error {
	s, err := n.db.connectDirectly(ctx)
	if err != nil {
		return err
	}
	conn := s.conn
	defer conn.Close(ctx)
	// A proxy that keeps sessions apart looks like a pooler, so the operator's word is taken for a direct URL.
	if n.db.direct == nil && !s.isExclusive() {
		return errPooled
	}
	if _, err := (postgresQuerier{s.send}).Exec(ctx, "LISTEN "+pgx.Identifier{n.channel}.Sanitize()); err != nil {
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
