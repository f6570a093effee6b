package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/parlor/parlor/internal/refusal"
)

// errUnavailable promises nothing about a write: a commit whose answer was lost, or whose sync failed, may stand.
var errUnavailable = refusal.Unavailable("DATABASE_UNAVAILABLE", "the database cannot be reached or written; try again")

// unavailable keeps the cause for the log, but out of the chain of errors, where it could decide the status.
func unavailable(cause error) error {
	return fmt.Errorf("%w: %s", errUnavailable, cause.Error())
}

// refuseIfTransient turns a failure that a caller should retry into a refusal that says so.
func refuseIfTransient(err error) error {
	if err == nil || refusal.Reason(err) != "" || !isTransient(err) {
		return err
	}
	return unavailable(err)
}

// The SQLSTATE codes, and their classes of two characters, that are the server's trouble and not the statement's.
var transientStates = []string{
	"08",    // the connection failed; also every error of PgBouncer's own
	"40",    // rolled back, as in a deadlock
	"53",    // out of disk, memory or connections
	"57",    // shutting down, or cancelled by the operator
	"58",    // the disk failed
	"25006", // read-only, as a primary is once it has become a standby
	"25P03", // idle in a transaction for too long
	"55P03", // waited too long for a lock
}

var transientSQLiteCodes = []int{
	sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR,
	sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_READONLY,
}

func isTransient(err error) bool {
	if errors.Is(err, context.Canceled) {
		return false
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		const primaryCode = 0xff // the higher bits give detail
		return slices.Contains(transientSQLiteCodes, failure.Code()&primaryCode)
	}
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting {
		return true
	}
	if reply, ok := errors.AsType[*pgconn.PgError](err); ok {
		return slices.Contains(transientStates, reply.Code) || slices.Contains(transientStates, stateClass(reply))
	}
	_, network := errors.AsType[net.Error](err)
	return network || pgconn.SafeToRetry(err) || errors.Is(err, errSilent) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

func stateClass(reply *pgconn.PgError) string {
	return reply.Code[:min(len(reply.Code), 2)]
}
