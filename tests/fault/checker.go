package fault

import (
	"context"
	"fmt"
	"slices"

	"github.com/parlor/parlor/internal/autoplay"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// A Report is the checker's verdict on a workload.
type Report struct {
	Games int
	// Retries counts the calls that failed and were repeated. With none, no fault met a player.
	Moves, Retries int64
	// Violations has a sentence for each broken guarantee.
	Violations []string
}

func (r Report) String() string {
	return fmt.Sprintf("%d games, %d acknowledged moves, %d repeated calls, %d violations", r.Games, r.Moves, r.Retries, len(r.Violations))
}

// check holds what one player was told against what the system has stored.
func (p *player) check() (violations []string) {
	found := func(format string, args ...any) {
		violations = append(violations, p.driver.Name+": "+fmt.Sprintf(format, args...))
	}
	if p.failure != nil {
		found("the player was stopped: %v", p.failure)
		return violations
	}
	for _, g := range p.games {
		stored, err := insist(p, func(ctx context.Context) ([]autoplay.Move, error) { return p.driver.Played(ctx, g.id) })
		switch {
		case err != nil:
			found("game %s cannot be read: %v", g.id, err)
		case len(stored) > len(g.acknowledged):
			found("game %s has a doubled move: %v were acknowledged, and %v stored", g.id, g.acknowledged, stored)
		case !slices.EqualFunc(stored, g.acknowledged, slices.Equal):
			found("game %s has lost a move: %v were acknowledged, and %v stored", g.id, g.acknowledged, stored)
		}
		if !slices.IsSorted(g.watched) || g.watched[len(g.watched)-1] != g.last {
			found("the watcher of game %s went backwards or missed the end: it saw %v of %d versions", g.id, g.watched, g.last)
		}
	}
	// Results are delivered in the background, so too few may only mean not yet.
	counted, err := insist(p, func(ctx context.Context) (int, error) {
		counted, err := p.countResults(ctx)
		if err == nil && counted < len(p.games) {
			err = errNotYet
		}
		return counted, err
	})
	if counted != len(p.games) {
		found("%d games were finished, but the history has %d (%v)", len(p.games), counted, err)
	}
	return violations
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
