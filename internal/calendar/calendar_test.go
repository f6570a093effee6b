package calendar_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/refusal"
)

func at(t *testing.T, zone, moment string) calendar.Calendar {
	t.Helper()
	location, err := time.LoadLocation(zone)
	require.NoError(t, err)
	now, err := time.Parse(time.RFC3339, moment)
	require.NoError(t, err)
	return calendar.Calendar{Zone: location, Clock: func() time.Time { return now }}
}

func TestTheDayTurnsAtLocalMidnight(t *testing.T) {
	for _, c := range []struct{ zone, now, today, turn string }{
		{"UTC", "2026-12-31T23:59:59Z", "2026-12-31", "2027-01-01T00:00:00Z"},
		{"Asia/Tokyo", "2026-12-24T15:00:00Z", "2026-12-25", "2026-12-25T15:00:00Z"},
		{"Europe/Berlin", "2026-03-28T23:00:00Z", "2026-03-29", "2026-03-29T22:00:00Z"},
		{"Europe/Berlin", "2026-10-24T22:00:00Z", "2026-10-25", "2026-10-25T23:00:00Z"},
		{"America/Havana", "2026-03-07T17:00:00Z", "2026-03-07", "2026-03-08T05:00:00Z"},
	} {
		cal := at(t, c.zone, c.now)
		assert.Equal(t, c.today, cal.Today(), c)
		assert.Equal(t, c.turn, cal.NextTurn().UTC().Format(time.RFC3339), c)
	}
}

func TestDayTakesTodayAndThePastOnly(t *testing.T) {
	cal := at(t, "UTC", "2026-12-25T12:00:00Z")
	for text, want := range map[string]string{"today": "2026-12-25", "2026-12-25": "2026-12-25", "2020-02-29": "2020-02-29"} {
		day, err := cal.Day(text)
		require.NoError(t, err)
		assert.Equal(t, want, day)
	}
	for text, reason := range map[string]string{"2026-12-26": "FUTURE_DATE", "2019-12-31": "INVALID_DATE", "2026-02-30": "INVALID_DATE", "2026-1-5": "INVALID_DATE"} {
		_, err := cal.Day(text)
		assert.Equal(t, reason, refusal.Reason(err), text)
	}
}
