package calendar

import (
	"regexp"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/refusal"
)

const (
	// notice is how far ahead the turn of the day is settled. Every service hears of a new zone well
	// within it, so no two disagree about the day.
	notice = 5 * time.Minute
	// shortestDay is the least that a day lasts while the calendar catches up with a zone that is ahead.
	shortestDay = 12 * time.Hour
)

// MoveTo returns the calendar after a change of zone, which neither repeats nor skips a day. Today
// goes on until the new zone's midnight ends its date. If that has passed, or either end is less than
// the notice away, today ends when it would have, and the next days are short until the two agree.
func (c Calendar) MoveTo(zone *time.Location) Calendar {
	now := c.Now()
	day := c.DayAt(now)
	moved := Calendar{Clock: c.Clock, Zone: zone, Starts: []Start{{day, c.StartOf(day)}}}

	day = AddDays(day, 1)
	earliest, fallback := now.Add(notice), c.StartOf(day)
	for fallback.Before(earliest) || midnight(day, zone).Before(earliest) {
		moved.Starts = append(moved.Starts, Start{day, fallback})
		day, earliest = AddDays(day, 1), fallback.Add(shortestDay)
		fallback = earliest
	}
	moved.Starts = append(moved.Starts, Start{day, midnight(day, zone)})
	return moved
}

var (
	// zoneName leaves out the files, such as "localtime", that only some machines' databases have.
	zoneName = regexp.MustCompile(`^[A-Z][\w+-]*(/[\w+-]+)*$`)
	// zones spares each call the reading of a file. Only real zones enter it.
	zones sync.Map
)

// ZoneNamed returns a zone of the IANA database.
func ZoneNamed(name string) (*time.Location, error) {
	if zone, known := zones.Load(name); known {
		return zone.(*time.Location), nil
	}
	if zoneName.MatchString(name) && name != "Local" {
		if zone, err := time.LoadLocation(name); err == nil {
			zones.Store(name, zone)
			return zone, nil
		}
	}
	return nil, refusal.Invalid("INVALID_TIME_ZONE", `%q is not the name of a time zone, such as "Europe/Berlin" or "UTC"`, name)
}
