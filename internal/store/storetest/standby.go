package storetest

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// Synchronous is the setting with which a commit waits until the standby has it.
const Synchronous = "synchronous_standby_names=walreceiver"

// A Pair is a primary and its streaming standby.
type Pair struct {
	Primary, Standby *Server
	// URL names both, as an operator's would.
	URL string

	tb testing.TB
}

// NewPair gives a server a standby, with the same settings and on the same disk.
func NewPair(tb testing.TB, primary *Server) *Pair {
	tb.Helper()
	standby, err := prepareServer(primary.parent, primary.settings)
	require.NoError(tb, err)
	tb.Cleanup(standby.Close)
	p := &Pair{Primary: primary, Standby: standby, tb: tb}
	p.URL = fmt.Sprintf("postgres://postgres@127.0.0.1:%d,127.0.0.1:%d/postgres?sslmode=disable", primary.port, standby.port)
	p.RebuildStandby()
	return p
}

// Promote makes the standby the primary, and lets the two change names. The former primary must be out of action.
func (p *Pair) Promote() {
	p.tb.Helper()
	require.NoError(p.tb, p.Standby.run("pg_ctl", "promote", "--pgdata", p.Standby.data()))
	p.Primary, p.Standby = p.Standby, p.Primary
}

// RebuildStandby throws the standby's data away, and starts it on a new copy of the primary's.
func (p *Pair) RebuildStandby() {
	p.tb.Helper()
	_ = p.Standby.Crash() // it may be down already
	require.NoError(p.tb, os.RemoveAll(p.Standby.data()))
	require.NoError(p.tb, p.Standby.run("pg_basebackup", "--pgdata", p.Standby.data(), "--write-recovery-conf", "--checkpoint=fast",
		"--no-sync", "--no-manifest", "--host=127.0.0.1", "--port="+strconv.Itoa(p.Primary.port), "--username=postgres"))
	require.NoError(p.tb, p.Standby.Start())
	p.AwaitStandby()
}

// Revive starts whichever server has exited, and waits until the standby follows again.
func (p *Pair) Revive() {
	p.tb.Helper()
	for _, server := range []*Server{p.Primary, p.Standby} {
		require.Eventually(p.tb, func() bool {
			return server.run("pg_isready", "--host=127.0.0.1", "--port="+strconv.Itoa(server.port)) == nil || server.Start() == nil
		}, 2*time.Minute, 100*time.Millisecond)
	}
	p.AwaitStandby()
}

// AwaitStandby returns once the standby has received all that the primary had committed when it was called.
func (p *Pair) AwaitStandby() {
	p.tb.Helper()
	ctx, cancel := context.WithTimeout(p.tb.Context(), 2*time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, p.Primary.URL("postgres"))
	require.NoError(p.tb, err)
	defer conn.Close(ctx)
	var goal string
	require.NoError(p.tb, conn.QueryRow(ctx, "SELECT pg_current_wal_flush_lsn()::text").Scan(&goal))
	for received := false; !received; time.Sleep(20 * time.Millisecond) {
		require.NoError(p.tb, conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_stat_replication
			WHERE application_name = 'walreceiver' AND flush_lsn >= $1::pg_lsn)`, goal).Scan(&received))
	}
}
