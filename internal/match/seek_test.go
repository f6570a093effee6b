package match_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/match"
)

func TestTheGapStartsAtAHundredAndWidens(t *testing.T) {
	now := time.Date(2030, time.June, 15, 12, 0, 0, 0, time.UTC)
	seeker := func(player string, rating, doubt int, waited time.Duration) match.Seek {
		return match.Seek{Player: player, Strength: match.Strength{Rating: rating, Doubt: doubt}, Since: now.Add(-waited), Gone: now.Add(time.Second)}
	}
	gone := seeker("gone", 1500, 0, time.Minute)
	gone.Gone = now
	for want, waiting := range map[string][]match.Seek{
		"":            {seeker("above", 1601, 0, 0), seeker("below", 1299, 0, 2*time.Second), seeker("me", 1500, 0, 0), gone},
		"just":        {seeker("just", 1400, 0, 0)},
		"patient":     {seeker("patient", 1700, 0, 2*time.Second)},
		"provisional": {seeker("provisional", 1900, 300, 0)},
		"near":        {seeker("far", 1590, 0, time.Minute), seeker("near", 1480, 0, time.Second), seeker("as near", 1520, 0, 0)},
	} {
		got, found := seeker("me", 1500, 0, 0).Opponent(waiting, now)
		assert.Equal(t, want, got.Player)
		assert.Equal(t, want != "", found)
	}
}
