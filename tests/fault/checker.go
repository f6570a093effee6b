package fault

import (
	"context"
	"fmt"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/internal/autoplay"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// A Report is the checker's verdict on a workload.
type Report struct {
	Games int
	// Retries counts the calls that failed and were repeated. With none, no fault met a player.
	Moves, Retries int64
	// Lost counts the acknowledged moves that were at risk and are gone.
	Lost int
	// Violations has a sentence for each broken guarantee.
	Violations []string
}

func (r Report) String() string {
	return fmt.Sprintf("%d games, %d acknowledged moves, %d lost while at risk, %d repeated calls, %d violations",
		r.Games, r.Moves, r.Lost, r.Retries, len(r.Violations))
}

// check holds what one player was told against what the system has stored.
func (p *player) check(report *Report) {
	found := func(format string, args ...any) {
		report.Violations = append(report.Violations, p.driver.Name+": "+fmt.Sprintf(format, args...))
	}
	if p.failure != nil {
		found("the player was stopped: %v", p.failure)
		return
	}
	kept := len(p.games)
	for _, g := range p.games {
		if g.endingAtRisk {
			_, _ = p.resign(g) // only a finished game can be read whole; this one is refused if its ending was kept
		}
		stored, err := insist(p, func(ctx context.Context) ([]autoplay.Move, error) { return p.driver.Played(ctx, g.id) })
		switch {
		case g.creationAtRisk && status.Code(err) == codes.NotFound && keeps(nil, g.acknowledged):
			kept--
			report.Lost += len(g.acknowledged)
		case err != nil:
			found("game %s cannot be read: %v", g.id, err)
		case len(stored) > len(g.acknowledged):
			found("game %s has a doubled move: %v were acknowledged, and %v stored", g.id, g.acknowledged, stored)
		case !keeps(stored, g.acknowledged):
			found("game %s has lost a move: %v were acknowledged, and %v stored", g.id, g.acknowledged, stored)
		default:
			report.Lost += len(g.acknowledged) - len(stored)
		}
		if !g.everAtRisk && (!slices.IsSorted(g.watched) || g.watched[len(g.watched)-1] != g.last) {
			found("the watcher of game %s went backwards or missed the end: it saw %v of %d versions", g.id, g.watched, g.last)
		}
	}
	// Results are delivered in the background, so too few may only mean not yet. The result of a lost game
	// may have been on its way during the failover.
	counted, err := insist(p, func(ctx context.Context) (int, error) {
		counted, err := p.countResults(ctx)
		if err == nil && counted < kept {
			err = errNotYet
		}
		return counted, err
	})
	if counted < kept || counted > len(p.games) {
		found("%d games were finished, but the history has %d (%v)", kept, counted, err)
	}
}

func (p *player) countResults(ctx context.Context) (counted int, err error) {
	request := &playersv1.ListHistoryRequest{Id: p.id, PageSize: 500}
	for {
		page, err := playersv1.NewPlayersServiceClient(p.conn).ListHistory(ctx, request)
		counted += len(page.GetEntries())
		if request.PageToken = page.GetNextPageToken(); request.GetPageToken() == "" {
			return counted, err
		}
	}
}
