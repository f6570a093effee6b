// Package calendar says what time and which day it is for a deployment. Days are written
// YYYY-MM-DD, so they sort as text.
package calendar

import (
	"time"
	_ "time/tzdata" // small containers and Windows have no zone files

	"github.com/parlor/parlor/internal/refusal"
)

// firstDay bounds the puzzles that callers can make a realm store.
const firstDay = "2020-01-01"

// Calendar is a clock and the zone in which its day turns. The zero value is the system clock in UTC.
type Calendar struct {
	Clock func() time.Time
	Zone  *time.Location
}

// Now returns the time in the calendar's zone.
func (c Calendar) Now() time.Time {
	now, zone := time.Now, time.UTC
	if c.Clock != nil {
		now = c.Clock
	}
	if c.Zone != nil {
		zone = c.Zone
	}
	return now().In(zone)
}

// Today returns the present day.
func (c Calendar) Today() string {
	return c.Now().Format(time.DateOnly)
}

// NextTurn returns the first moment of tomorrow.
func (c Calendar) NextTurn() time.Time {
	now := c.Now()
	year, month, day := now.Date()
	turn := time.Date(year, month, day+1, 0, 0, 0, 0, now.Location())
	if turn.Day() == day {
		// Daylight saving skipped midnight, and time.Date chose the hour before the gap.
		_, turn = turn.ZoneBounds()
	}
	return turn
}

// Day resolves "today" or a date. It refuses a day that has not come yet, or is too long ago.
func (c Calendar) Day(text string) (string, error) {
	today := c.Today()
	if text == "today" {
		return today, nil
	}
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return "", refusal.Invalid("INVALID_DATE", `%q is neither "today" nor a date such as %q`, text, today)
	}
	if text < firstDay {
		return "", refusal.Invalid("INVALID_DATE", "%s is before the first day with puzzles, %s", text, firstDay)
	}
	if text > today {
		return "", refusal.Invalid("FUTURE_DATE", "%s has not come yet; today is %s", text, today)
	}
	return text, nil
}
