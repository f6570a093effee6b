package loaddev

import (
	"context"
	"fmt"
	"strings"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/scratch"
)

// queues are the tables that hold work still to be done, and so must not grow under a steady load.
var queues = []struct{ service, rows string }{
	{"connect4", "seeks"},
	{"connect4", "deliveries"},
	{"players", "history WHERE number IS NULL"},
	{"players", "deliveries WHERE due_at IS NOT NULL"},
}

const queueHeadings = "seeks\tundelivered\tunlogged\twebhook's queue"

// queueLengths counts the rows of each queue, as cells of a table.
func (s *server) queueLengths(ctx context.Context) (string, error) {
	var cells []string
	for _, queue := range queues {
		db, err := scratch.OpenDatabase(s.location, queue.service)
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
