// Package realms reads a realm's own settings. The players service keeps them, and they reach every
// other service in the realm's entry of the log of restrictions, of which each game has a copy.
package realms

import (
	"cmp"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/calendar"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// DefaultName signs the share texts of a realm that has no name of its own.
const DefaultName = "Parlor"

// Settings are a realm's, with the defaults filled in.
type Settings struct {
	Name, Link string
	Calendar   calendar.Calendar
}

// Read returns the settings of a realm as it is stored, which may be nil.
func Read(stored *playersv1.StoredRealm, server calendar.Calendar) Settings {
	settings := Settings{Name: cmp.Or(stored.GetDisplayName(), DefaultName), Link: stored.GetLink(), Calendar: server}
	if name := stored.GetTimeZone(); name != "" {
		// Only a zone that is newer than this program's database can fail, and then the server's must do.
		if zone, err := calendar.ZoneNamed(name); err == nil {
			settings.Calendar.Zone = zone
		}
	}
	for _, start := range stored.GetDayStarts() {
		settings.Calendar.Starts = append(settings.Calendar.Starts, calendar.Start{Day: start.GetDay(), Time: start.GetStartTime().AsTime()})
	}
	return settings
}

// Move gives a stored realm another zone; the empty name is the server's.
func Move(stored *playersv1.StoredRealm, name string, server calendar.Calendar) (err error) {
	if name == stored.GetTimeZone() {
		return nil
	}
	zone := server.Now().Location()
	if name != "" {
		if zone, err = calendar.ZoneNamed(name); err != nil {
			return err
		}
	}
	moved := Read(stored, server).Calendar.MoveTo(zone)
	stored.TimeZone, stored.DayStarts = name, nil
	for _, start := range moved.Starts {
		stored.DayStarts = append(stored.DayStarts, &playersv1.DayStart{Day: start.Day, StartTime: timestamppb.New(start.Time)})
	}
	return nil
}
