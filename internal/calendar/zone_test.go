package calendar_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/refusal"
)

func zone(t *testing.T, name string) *time.Location {
	location, err := calendar.ZoneNamed(name)
	require.NoError(t, err)
	return location
}

func TestAMoveKeepsTodayAndThenTurnsAtTheNewMidnight(t *testing.T) {
	for _, c := range []struct {
		from, to, now string
		turns         []string
	}{
		{"UTC", "Europe/Berlin", "2030-06-15T12:00:00Z", []string{"06-15 22:00", "06-16 22:00"}},
		{"UTC", "America/New_York", "2030-06-15T01:00:00Z", []string{"06-16 04:00", "06-17 04:00"}},
		{"UTC", "Asia/Tokyo", "2030-06-15T16:00:00Z", []string{"06-16 00:00", "06-16 15:00"}},
		{"UTC", "America/New_York", "2030-06-15T23:59:59Z", []string{"06-16 00:00", "06-17 04:00"}},
		{"Etc/GMT+12", "Pacific/Kiritimati", "2030-06-16T11:00:00Z", []string{"06-16 12:00", "06-17 00:00", "06-17 12:00", "06-18 10:00"}},
	} {
		moved := at(t, c.from, c.now).MoveTo(zone(t, c.to))
		assert.Equal(t, "2030-06-15", moved.Today(), c)
		for i, turn := range c.turns {
			assert.Equal(t, turn, moved.StartOf(calendar.AddDays("2030-06-16", i)).UTC().Format("01-02 15:04"), c)
		}
		assert.Equal(t, "2030-06-05", moved.DayAt(moved.Now().AddDate(0, 0, -10)), "the past keeps its days: %v", c)
	}
}

func TestNoSeriesOfMovesRepeatsOrSkipsADay(t *testing.T) {
	names := []string{"UTC", "Etc/GMT+12", "Pacific/Kiritimati", "America/Havana", "Asia/Kathmandu", "Europe/Berlin", "Australia/Lord_Howe"}
	random, now := rand.New(rand.NewPCG(1, 2)), time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	days := calendar.Calendar{Clock: func() time.Time { return now }}
	for moved := now; now.Year() < 2033; {
		today, turn := days.Today(), days.NextTurn()
		require.True(t, turn.After(now))
		if random.IntN(300) == 0 {
			before := days
			days, moved = days.MoveTo(zone(t, names[random.IntN(len(names))])), now
			require.Less(t, len(days.Starts), 7)
			for _, lag := range []time.Duration{0, 4 * time.Minute} {
				require.Equal(t, before.DayAt(now.Add(lag)), days.DayAt(now.Add(lag)), "a service that hears late agrees")
			}
			continue
		}
		if now = now.Add(time.Duration(random.Int64N(int64(20 * time.Minute)))); !now.Before(turn) {
			today = calendar.AddDays(today, 1)
		}
		require.Equal(t, today, days.Today())
		if now.Sub(moved) > 72*time.Hour {
			require.Equal(t, days.Now().Format(time.DateOnly), today, "it has caught up with its zone")
		}
	}
}

func TestOnlyAnIANANameIsAZone(t *testing.T) {
	for _, name := range []string{"", "Local", "localtime", "Mars/Olympus", "Europe", "Europe/../UTC", "Europe//Berlin", "+02:00", "UTC\n"} {
		_, err := calendar.ZoneNamed(name)
		assert.Equal(t, "INVALID_TIME_ZONE", refusal.Reason(err), name)
	}
}
