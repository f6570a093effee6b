package playersdev

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/scratch"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/system"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// fill puts the field on the boards, unless an earlier run has.
func fill(cmd *cobra.Command, settings system.Settings, players field) error {
	ctx := cmd.Context()
	db, err := scratch.OpenDatabase(settings.Store(), "players")
	if err != nil {
		return err
	}
	defer db.Close()
	var boards int
	if err := db.QueryRowContext(ctx, `SELECT count(*) FROM boards WHERE realm = $1`, realm).Scan(&boards); err != nil || boards > 0 {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Loading %d results.\n", len(players))
	if err := load(ctx, db, slices.Clone(players[players.reported():])); err != nil {
		return err
	}
	if settings.DatabaseURL != "" {
		// Autovacuum would have done so while the board grew.
		if _, err := db.ExecContext(ctx, `ANALYZE players, boards, board_entries, board_counts`); err != nil {
			return err
		}
	}

	conn, err := client.Dial(settings.GRPC, client.WithDialOptions(grpc.WithPerRPCCredentials(settings.KeyFolder().ServiceCredential())))
	if err != nil {
		return err
	}
	defer conn.Close()
	var times timing.Samples
	for _, player := range players[:players.reported()] {
		start := time.Now()
		if _, err := playersv1.NewPlayersServiceClient(conn).ReportResult(ctx, &playersv1.ReportResultRequest{Result: player.result()}); err != nil {
			return err
		}
		times.Since(start)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "all boards\tadd a result\t%s\n", times)
	return awaitLog(ctx, db)
}

// awaitLog waits for the service to put the reported results on the longer boards.
func awaitLog(ctx context.Context, db *sql.DB) error {
	for {
		var waiting int
		if err := db.QueryRowContext(ctx, `SELECT count(*) FROM history WHERE number IS NULL`).Scan(&waiting); err != nil || waiting == 0 {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// load writes the service's tables directly: a million reports would take a million commits.
func load(ctx context.Context, db *sql.DB, players field) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only after the commit
	slices.SortFunc(players, func(a, b entrant) int { return cmp.Compare(a.id, b.id) })
	err = insert(ctx, tx, "players (id, realm, user_id, name, present)", players, func(e entrant) string {
		return fmt.Sprintf("('%s', '%s', '%s', 'Player %[3]s', TRUE)", e.id, realm, e.user)
	})
	if err != nil {
		return err
	}
	var today, allTime int64
	for day, id := range map[string]*int64{day: &today, "": &allTime} {
		err := tx.QueryRowContext(ctx, `INSERT INTO boards (realm, kind, day, size) VALUES ($1, $2, $3, $4) RETURNING id`,
			realm, int32(kind), day, len(players)).Scan(id)
		if err != nil {
			return err
		}
	}
	err = insert(ctx, tx, "board_entries (player, board, sort_key, score, solved, moves, hints)", players, func(e entrant) string {
		const row = "('%s', %d, %d, %d, 1, 50, 0)"
		return fmt.Sprintf(row+", "+row, e.id, today, e.key(false), e.score, e.id, allTime, e.key(true), e.score+e.earlier)
	})
	if err != nil {
		return err
	}
	if err := count(ctx, tx, today, allTime); err != nil {
		return err
	}
	for _, span := range []string{"/week/" + week, "/month/" + month} {
		if err := copyBoard(ctx, tx, allTime, realm+span); err != nil {
			return err
		}
	}
	if err := loadTotals(ctx, tx, players); err != nil {
		return err
	}
	return tx.Commit()
}

// copyBoard makes a week's or a month's board, which the service stores under a realm of its own.
func copyBoard(ctx context.Context, tx *sql.Tx, from int64, storedRealm string) error {
	var to int64
	err := tx.QueryRowContext(ctx, `
		INSERT INTO boards (realm, kind, day, size) SELECT CAST($2 AS TEXT), kind, day, size FROM boards WHERE id = $1 RETURNING id`, from, storedRealm).Scan(&to)
	for table, columns := range map[string]string{
		"board_entries": "player, sort_key, score, solved, moves, hints",
		"board_counts":  "shift, bucket, entries",
	} {
		if err == nil {
			_, err = tx.ExecContext(ctx, fmt.Sprintf("INSERT INTO %s (board, %s) SELECT %d, %[2]s FROM %[1]s WHERE board = %[4]d", table, columns, to, from))
		}
	}
	return err
}

// loadTotals gives each of the last 30 days the statistics of the whole field, with the times rounded as the service does.
func loadTotals(ctx context.Context, tx *sql.Tx, players field) error {
	seconds, counts := 0, map[int]int{}
	for _, player := range players {
		digits := strconv.Itoa(player.seconds)
		step := int(math.Pow10(max(len(digits)-2, 0)))
		seconds += player.seconds
		counts[player.seconds/step*step]++
	}
	times, _ := json.Marshal(counts) // a map of numbers cannot fail
	last, err := time.Parse(time.DateOnly, day)
	for back := 0; back < 30 && err == nil; back++ {
		_, err = tx.ExecContext(ctx, `
			INSERT INTO daily_totals (realm, day, kind, starts, finishes, solves, hints, hinted, seconds, median, times)
			VALUES ($1, $2, $3, $4, $4, $4, 0, 0, $5, 1800, $6)`,
			realm, last.AddDate(0, 0, -back).Format(time.DateOnly), int32(kind), len(players), seconds, string(times))
	}
	return err
}

// count builds the boards' trees of counts, each level from the one below.
func count(ctx context.Context, tx *sql.Tx, today, allTime int64) error {
	const into = "INSERT INTO board_counts (board, shift, bucket, entries) "
	_, err := tx.ExecContext(ctx, into+`SELECT board, 0, sort_key, count(*) FROM board_entries WHERE board IN ($1, $2) GROUP BY 1, 3`, today, allTime)
	for shift := 0; shift < 32 && err == nil; shift += 8 {
		_, err = tx.ExecContext(ctx, into+`SELECT board, shift + 8, bucket >> 8, sum(entries) FROM board_counts
			WHERE board IN ($1, $2) AND shift = $3 GROUP BY 1, 2, 3`, today, allTime, shift)
	}
	return err
}

func insert(ctx context.Context, tx *sql.Tx, table string, players field, values func(entrant) string) error {
	for chunk := range slices.Chunk(players, 1000) {
		rows := make([]string, len(chunk))
		for i, player := range chunk {
			rows[i] = values(player)
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO "+table+" VALUES "+strings.Join(rows, ", ")); err != nil {
			return err
		}
	}
	return nil
}

func (e entrant) result() *matchv1.Result {
	start := timestamppb.Now()
	return &matchv1.Result{
		Kind: kind, GameId: e.id, Realm: realm, Mode: "medium", Counted: true, Daily: day, Ranked: true,
		Seats:     []*matchv1.Seat{{PlayerId: e.id, User: e.user}},
		SeatTimes: []*timestamppb.Timestamp{start},
		Outcome: &matchv1.Outcome{
			Ending:    matchv1.Ending_ENDING_PLAYED,
			Standings: []*matchv1.Standing{{Verdict: matchv1.Verdict_VERDICT_WIN, Score: int32(e.score)}},
		},
		StartTime: start,
		EndTime:   timestamppb.New(start.AsTime().Add(time.Duration(e.seconds) * time.Second)),
	}
}
