package store

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/parlor/parlor/internal/periodic"
)

const (
	probeInterval = 500 * time.Millisecond
	// silenceLimit is how long calls may wait on a server that has stopped answering. A slow statement
	// is not silence, since the probes have a connection to themselves.
	silenceLimit = 4 * time.Second
)

// A watchdog knows which of a URL's hosts is the primary, and keeps asking it whether it still is.
// When it is not, the watchdog looks for another; when none answers, it trips the breaker.
type watchdog struct {
	hosts   []*pgx.ConnConfig
	breaker *breaker
	log     *slog.Logger

	primary atomic.Pointer[pgx.ConnConfig]
	// probe is a connection to the primary, for one goroutine at a time.
	probe *pgx.Conn
}

// aim points a new connection at the primary alone, so that it loses no time on a dead host that
// stands before it in the URL.
func (w *watchdog) aim(config *pgx.ConnConfig) {
	primary := w.primary.Load()
	config.Host, config.Port, config.TLSConfig, config.Fallbacks = primary.Host, primary.Port, primary.TLSConfig, primary.Fallbacks
}

// run keeps watch until ctx ends. It calls dropConnections when those that exist may lead to a former primary.
func (w *watchdog) run(ctx context.Context, dropConnections func()) {
	silence := time.AfterFunc(silenceLimit, func() {
		w.log.Error("calls are refused until the database answers", "error", errSilent)
		w.breaker.trip()
		dropConnections()
	})
	defer silence.Stop()
	for {
		periodic.Sleep(ctx, probeInterval)
		if err := w.askPrimary(ctx); err != nil {
			_ = w.probe.Close(ctx) // it is of no more use, whatever the server makes of this
			if ctx.Err() != nil {
				return
			}
			w.log.Warn("looking for the primary database", "error", err)
			dropConnections()
			if w.findPrimary(ctx, true) != nil {
				return
			}
			dropConnections()
		}
		silence.Reset(silenceLimit)
		if w.breaker.reset() {
			w.log.Info("the database answers again", "host", w.primary.Load().Host, "port", w.primary.Load().Port)
		}
	}
}

func (w *watchdog) askPrimary(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, silenceLimit-probeInterval)
	defer cancel()
	return pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, w.probe.PgConn())
}

// findPrimary tries all hosts at once, and takes the first that accepts writes. Unless it is to keep
// trying, it gives up when each has failed.
func (w *watchdog) findPrimary(ctx context.Context, keepTrying bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type attempt struct {
		host *pgx.ConnConfig
		conn *pgx.Conn
		err  error
	}
	attempts := make(chan attempt)
	try := func(host *pgx.ConnConfig, after time.Duration) {
		periodic.Sleep(ctx, after)
		conn, err := pgx.ConnectConfig(ctx, host)
		select {
		case attempts <- attempt{host, conn, err}:
		case <-ctx.Done():
			if err == nil {
				_ = conn.Close(ctx) // another host was quicker
			}
		}
	}
	for _, host := range w.hosts {
		go try(host, 0)
	}
	var failures []error
	for len(failures) < len(w.hosts) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case tried := <-attempts:
			switch {
			case tried.err == nil:
				w.probe = tried.conn
				w.primary.Store(tried.host)
				return nil
			case keepTrying:
				go try(tried.host, probeInterval)
			default:
				failures = append(failures, tried.err)
			}
		}
	}
	return errors.Join(failures...)
}

// eachHost splits a URL's list of hosts. pgx lists a host twice if it may be tried with TLS and without.
func eachHost(config *pgx.ConnConfig) []*pgx.ConnConfig {
	last := config.Copy()
	last.Fallbacks = nil
	hosts := []*pgx.ConnConfig{last}
	for _, next := range config.Fallbacks {
		if next.Host == last.Host && next.Port == last.Port {
			last.Fallbacks = append(last.Fallbacks, next)
			continue
		}
		last = config.Copy()
		last.Host, last.Port, last.TLSConfig, last.Fallbacks = next.Host, next.Port, next.TLSConfig, nil
		hosts = append(hosts, last)
	}
	return hosts
}
