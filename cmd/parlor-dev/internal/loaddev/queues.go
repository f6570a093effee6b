package loaddev

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/parlor/parlor/internal/store"
)

// queues are the tables that hold work still to be done, and so must not grow under a steady load.
var queues = []struct{ service, rows string }{
	{"connect4", "seeks"},
	{"connect4", "deliveries"},
	{"players", "history WHERE number IS NULL"},
	{"players", "deliveries WHERE due_at IS NOT NULL"},
}

const queueHeadings = "seeks\tundelivered\tunlogged\twebhook's queue"

// queueLengths counts the rows of each queue, as cells of a table. It can look only into SQLite.
func (s *server) queueLengths(ctx context.Context) (string, error) {
	if s.databaseURL != "" {
		return "", nil
	}
	var cells []string
	for _, queue := range queues {
		db, err := sql.Open("sqlite", store.SQLitePath(s.data, queue.service)+"?_pragma=busy_timeout(5000)")
		if err != nil {
			return "", err
		}
		var count int
		err = db.QueryRowContext(ctx, "SELECT count(*) FROM "+queue.rows).Scan(&count)
		if _ = db.Close(); err != nil {
			return "", err
		}
		cells = append(cells, fmt.Sprint(count))
	}
	return strings.Join(cells, "\t"), nil
}
