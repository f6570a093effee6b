// Package calendar says what time and which day it is for a deployment, or for one of its realms.
// Days are written YYYY-MM-DD, so they sort as text.
package calendar

import (
	"cmp"
	"time"
	_ "time/tzdata" // small containers and Windows have no zone files

	"github.com/parlor/parlor/internal/refusal"
)

// firstDay and lastDay bound the puzzles that callers can make a realm store.
const (
	firstDay = "2020-01-01"
	lastDay  = "2099-12-31"
)

// Calendar is a clock and the zone in which its day turns. The zero value is the system clock in UTC.
type Calendar struct {
	Clock func() time.Time
	Zone  *time.Location
	// Starts are the consecutive days around a change of zone; see MoveTo. From the last of them on,
	// days begin at midnight.
	Starts []Start
}

// Start is the first moment of a day.
type Start struct {
	Day  string
	Time time.Time
}

func (c Calendar) zone() *time.Location { return cmp.Or(c.Zone, time.UTC) }

// Now returns the time in the calendar's zone.
func (c Calendar) Now() time.Time {
	now := time.Now
	if c.Clock != nil {
		now = c.Clock
	}
	return now().In(c.zone())
}

// Today returns the present day.
func (c Calendar) Today() string { return c.DayAt(c.Now()) }

// DayAt returns the day that a moment belongs to.
func (c Calendar) DayAt(moment time.Time) string {
	for i, next := range c.Starts {
		switch {
		case !moment.Before(next.Time):
		case i > 0:
			return c.Starts[i-1].Day
		default:
			// The zone of that time is no longer known, so its days are taken to have had 24 hours.
			return AddDays(next.Day, -1-int((next.Time.Sub(moment)-1)/(24*time.Hour)))
		}
	}
	return moment.In(c.zone()).Format(time.DateOnly)
}

// StartOf returns the first moment of a day. For one before a change of zone, it goes by the new zone.
func (c Calendar) StartOf(day string) time.Time {
	for _, start := range c.Starts {
		if start.Day == day {
			return start.Time.In(c.zone())
		}
	}
	return midnight(day, c.zone())
}

// NextTurn returns the first moment of tomorrow.
func (c Calendar) NextTurn() time.Time { return c.StartOf(AddDays(c.Today(), 1)) }

// midnight returns the first moment of a day in a zone.
func midnight(day string, zone *time.Location) time.Time {
	date := dateOf(day)
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if start.Day() != date.Day() {
		// Daylight saving skipped midnight, and time.Date chose the hour before the gap.
		_, start = start.ZoneBounds()
	}
	return start
}

// Day resolves "today" or a date. It refuses a day that has not come yet, or is too long ago.
func (c Calendar) Day(text string) (string, error) {
	today := c.Today()
	day, err := resolve(text, today)
	if day > today {
		return "", refusal.Invalid("FUTURE_DATE", "%s has not come yet; today is %s", text, today)
	}
	return day, err
}

// DayToPlan is Day for an editor, who may also name a day to come.
func (c Calendar) DayToPlan(text string) (string, error) {
	day, err := resolve(text, c.Today())
	if day > lastDay {
		return "", refusal.Invalid("INVALID_DATE", "%s is after the last day that can be planned, %s", text, lastDay)
	}
	return day, err
}

func resolve(text, today string) (string, error) {
	if text == "today" {
		return today, nil
	}
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return "", refusal.Invalid("INVALID_DATE", `%q is neither "today" nor a date such as %q`, text, today)
	}
	if text < firstDay {
		return "", refusal.Invalid("INVALID_DATE", "%s is before the first day with puzzles, %s", text, firstDay)
	}
	return text, nil
}

// AddDays counts in dates, not hours, so that daylight saving has no say.
func AddDays(day string, days int) string {
	return dateOf(day).AddDate(0, 0, days).Format(time.DateOnly)
}

// Weekday returns the day of the week of a date.
func Weekday(day string) time.Weekday { return dateOf(day).Weekday() }

func dateOf(day string) time.Time {
	date, _ := time.Parse(time.DateOnly, day) // every day is checked as it comes in
	return date
}
