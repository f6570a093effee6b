package system

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/periodic"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	// waitingStarts is how many a game service keeps while players is away.
	waitingStarts = 10_000
	startTimeout  = 10 * time.Second
)

// startReporter returns a function that tells players, in the background, that a daily puzzle has been begun.
// Starts are only statistics, so they wait in memory. One that is lost is counted when its game ends.
func (p *Process) startReporter(players playersv1.PlayersServiceClient, game catalog.Game) func(auth.Caller, string) {
	waiting, news := make(chan *playersv1.ReportStartRequest, waitingStarts), periodic.NewAlarm()
	var next *playersv1.ReportStartRequest // kept after a failure, for the next try
	report := func(ctx context.Context) error {
		for next != nil || len(waiting) > 0 {
			if next == nil {
				next = <-waiting
			}
			attempt, cancel := context.WithTimeout(ctx, startTimeout)
			_, err := players.ReportStart(attempt, next)
			cancel()
			if err != nil {
				return err
			}
			next = nil
		}
		return nil
	}
	p.runInBackground(func(ctx context.Context) {
		periodic.Run(ctx, p.log, "report the starts of daily puzzles", 2*time.Second, news, report)
	})
	return func(player auth.Caller, day string) {
		select {
		case waiting <- &playersv1.ReportStartRequest{Kind: game.Kind, Realm: player.Realm, PlayerId: player.Player, Daily: day}:
			news.Ring()
		default:
		}
	}
}
