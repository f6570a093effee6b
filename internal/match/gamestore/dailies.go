package gamestore

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// Daily is a realm's puzzle for one day. Every write of one is a single statement that asks whether the
// day is begun, so a reader's start and an editor's change take the row in turn, on any replicas.
type Daily struct {
	Day string
	// Data is the puzzle, or nil if the day has none. Settings are what it was dealt from.
	Data, Settings []byte
	// Begun fixes the day. Chosen says that an editor set it, so that its weekday's settings have no say.
	Begun, Chosen bool
}

// Dailies returns the stored days from first to last, by their dates.
func (s Store) Dailies(ctx context.Context, realm, first, last string) (map[string]Daily, error) {
	found := map[string]Daily{}
	return found, s.DB.Query(ctx, func(row store.Row) error {
		var d Daily
		err := row.Scan(&d.Day, &d.Data, &d.Settings, &d.Begun, &d.Chosen)
		found[d.Day] = d
		return err
	}, "SELECT day, data, settings, begun, chosen FROM dailies WHERE realm = $1 AND day BETWEEN $2 AND $3", realm, first, last)
}

// DrawDaily stores a puzzle that nobody chose. It replaces only one that was drawn with other settings,
// so of several replicas that draw one, the first to store it wins.
func (s Store) DrawDaily(ctx context.Context, realm string, d Daily) error {
	_, err := s.DB.Exec(ctx, `INSERT INTO dailies (realm, day, data, settings, begun) VALUES ($1, $2, $3, $4, FALSE)
		ON CONFLICT (realm, day) DO UPDATE SET data = excluded.data, settings = excluded.settings
		WHERE NOT dailies.begun AND NOT dailies.chosen AND dailies.settings IS DISTINCT FROM excluded.settings`, realm, d.Day, d.Data, d.Settings)
	return err
}

// BeginDaily fixes whichever puzzle the day has.
func (s Store) BeginDaily(ctx context.Context, realm, day string) error {
	_, err := s.DB.Exec(ctx, "UPDATE dailies SET begun = TRUE WHERE realm = $1 AND day = $2 AND NOT begun", realm, day)
	return err
}

// BegunError says that a day cannot be changed.
type BegunError struct{ Day string }

func (e BegunError) Error() string { return e.Day + " has been begun" }

// ChooseDailies stores all of an editor's puzzles, which are in the order of their days, or fails with
// a BegunError and stores none.
func (s Store) ChooseDailies(ctx context.Context, realm string, dailies []Daily) error {
	return s.DB.Write(ctx, func(tx store.Querier) error {
		for _, d := range dailies {
			stored, err := tx.Exec(ctx, `INSERT INTO dailies (realm, day, data, settings, begun, chosen) VALUES ($1, $2, $3, $4, FALSE, TRUE)
				ON CONFLICT (realm, day) DO UPDATE SET data = excluded.data, settings = excluded.settings, chosen = TRUE
				WHERE NOT dailies.begun`, realm, d.Day, d.Data, d.Settings)
			if err != nil {
				return err
			}
			if stored == 0 {
				return BegunError{d.Day}
			}
		}
		return nil
	})
}

// DropDaily removes a day's puzzle, if it has one, or fails with a BegunError.
func (s Store) DropDaily(ctx context.Context, realm, day string) error {
	dropped, err := s.DB.Exec(ctx, "DELETE FROM dailies WHERE realm = $1 AND day = $2 AND NOT begun", realm, day)
	if err != nil || dropped > 0 {
		return err
	}
	left, err := s.Dailies(ctx, realm, day, day)
	if left[day].Begun {
		return BegunError{day}
	}
	return err
}

// Weekdays are a realm's settings by time.Weekday. They are empty for the game's defaults.
type Weekdays [7][]byte

// Weekdays returns a realm's settings.
func (s Store) Weekdays(ctx context.Context, realm string) (week Weekdays, err error) {
	err = s.DB.Query(ctx, func(row store.Row) error {
		var (
			weekday  time.Weekday
			settings []byte
		)
		err := row.Scan(&weekday, &settings)
		week[weekday] = settings
		return err
	}, "SELECT weekday, settings FROM weekdays WHERE realm = $1 AND weekday BETWEEN 0 AND 6", realm)
	return week, err
}

// SetWeekdays replaces a realm's settings.
func (s Store) SetWeekdays(ctx context.Context, realm string, week Weekdays) error {
	return s.DB.Write(ctx, func(tx store.Querier) error {
		for weekday, settings := range week {
			_, err := tx.Exec(ctx, `INSERT INTO weekdays (realm, weekday, settings) VALUES ($1, $2, $3)
				ON CONFLICT (realm, weekday) DO UPDATE SET settings = excluded.settings`, realm, weekday, settings)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
