package host

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/refusal"
)

// This file is the editor's desk: the calls that show and choose a realm's daily puzzles.

const (
	defaultCalendarDays = 28
	// mostDays bounds a calendar and a file of puzzles.
	mostDays = 366
)

// Daily is one day as its editor sees it. Mode and Game are zero until it has a puzzle.
type Daily[V any] struct {
	Date          string
	Begun, Chosen bool
	Mode          string
	Game          V
}

// atDesk returns the caller if it is an editor, and the day that it means by a date.
func (h *Host[R, B, V]) atDesk(ctx context.Context, date string) (editor auth.Caller, day string, err error) {
	if editor, err = auth.RequireEditor(ctx); err == nil {
		day, err = h.config.Realm(editor.Realm).Calendar.DayToPlan(date)
	}
	return editor, day, err
}

// ListDailies returns every day from first to last, and the realm's present day.
func (h *Host[R, B, V]) ListDailies(ctx context.Context, first, last string) (dailies []Daily[V], today string, err error) {
	editor, first, err := h.atDesk(ctx, cmp.Or(first, "today"))
	if err != nil {
		return nil, "", err
	}
	days := h.config.Realm(editor.Realm).Calendar
	if last == "" {
		last = calendar.AddDays(first, defaultCalendarDays-1)
	} else if last, err = days.DayToPlan(last); err != nil {
		return nil, "", err
	}
	if last < first || last >= calendar.AddDays(first, mostDays) {
		return nil, "", refusal.Invalid("INVALID_DATE", "first_date to last_date must be 1 to %d days, and %s to %s is not", mostDays, first, last)
	}
	stored, failure := h.games.Dailies(ctx, editor.Realm, first, last)
	week, err := h.games.Weekdays(ctx, editor.Realm)
	if err := cmp.Or(failure, err); err != nil {
		return nil, "", err
	}
	for day := first; day <= last; day = calendar.AddDays(day, 1) {
		daily := Daily[V]{Date: day}
		if row := stored[day]; stands(row, week) {
			if daily, err = h.preview(row); err != nil {
				h.games.warn(ctx, "a damaged daily puzzle is left out of the calendar", "day", day, "error", err)
			}
		}
		dailies = append(dailies, daily)
	}
	return dailies, days.Today(), nil
}

// GetDaily shows the puzzle that a day's readers will get.
func (h *Host[R, B, V]) GetDaily(ctx context.Context, date string) (daily Daily[V], err error) {
	editor, day, err := h.atDesk(ctx, date)
	if err != nil {
		return daily, err
	}
	row, err := h.daily(ctx, editor.Realm, day)
	if err != nil {
		return daily, err
	}
	return h.preview(row)
}

func (h *Host[R, B, V]) preview(row gamestore.Daily) (Daily[V], error) {
	daily := Daily[V]{Date: row.Day, Begun: row.Begun, Chosen: row.Chosen}
	puzzle, err := match.DecodePuzzle[B](row.Data)
	if err == nil {
		daily.Mode, daily.Game = puzzle.Mode, h.rules.View(puzzle.Revealed(h.dailySeats()), match.Viewer{Now: h.games.now()})
	}
	return daily, err
}

// SetDaily chooses a day's puzzle.
func (h *Host[R, B, V]) SetDaily(ctx context.Context, date string, settings R) (daily Daily[V], err error) {
	editor, day, err := h.atDesk(ctx, date)
	if err != nil {
		return daily, err
	}
	row, _, err := h.dealDaily(ctx, day, settings)
	if err != nil {
		return daily, err
	}
	if settings.GetRequestId() != "" {
		// The stored settings hold the request id, so a repeated request finds its own.
		stored, err := h.games.Dailies(ctx, editor.Realm, day, day)
		if err != nil {
			return daily, err
		}
		if bytes.Equal(stored[day].Settings, row.Settings) {
			return h.preview(stored[day])
		}
	}
	row.Chosen = true
	if err := h.games.ChooseDailies(ctx, editor.Realm, []gamestore.Daily{row}); err != nil {
		return daily, refuseBegun(err)
	}
	return h.preview(row)
}

// DeleteDaily leaves a day to be drawn anew.
func (h *Host[R, B, V]) DeleteDaily(ctx context.Context, date string) error {
	editor, day, err := h.atDesk(ctx, date)
	if err != nil {
		return err
	}
	return refuseBegun(h.games.DropDaily(ctx, editor.Realm, day))
}

func refuseBegun(err error) error {
	if begun, ok := errors.AsType[gamestore.BegunError](err); ok {
		return refusal.NotNow("DAILY_BEGUN", "a reader has begun the puzzle of %s, so it is fixed", begun.Day)
	}
	return err
}

// ImportRequest is a game's request to schedule the puzzles of a file.
type ImportRequest interface {
	GetFirstDate() string
	GetValidateOnly() bool
}

// Entry is one puzzle of a file, as the settings that bring it, or the reason why it cannot be read.
type Entry[R any] struct {
	Line     int
	Settings R
	Err      error
}

// PuzzleFile reads a file and hands each entry to add. It stops at the first error, its own or add's.
type PuzzleFile[R any] func(add func(Entry[R]) error) error

// ImportDailies gives the puzzles of a file to consecutive days, all or none.
func (h *Host[R, B, V]) ImportDailies(ctx context.Context, req ImportRequest, file PuzzleFile[R]) (dailies []Daily[V], err error) {
	editor, first, err := h.atDesk(ctx, req.GetFirstDate())
	if err != nil {
		return nil, err
	}
	entries, err := readEntries(file)
	if err != nil {
		return nil, err
	}
	last := calendar.AddDays(first, len(entries)-1)
	if _, _, err := h.atDesk(ctx, last); err != nil {
		return nil, err
	}
	// This spares a refused file its rating, and is all the check that validate_only gets. The write asks again.
	stored, err := h.games.Dailies(ctx, editor.Realm, first, last)
	if err != nil {
		return nil, err
	}
	for day := first; day <= last; day = calendar.AddDays(day, 1) {
		if stored[day].Begun {
			return nil, refuseBegun(gamestore.BegunError{Day: day})
		}
	}

	var rows []gamestore.Daily
	for i, entry := range entries {
		row, _, err := h.dealDaily(ctx, calendar.AddDays(first, i), entry.Settings)
		if err != nil {
			return nil, refusal.Within(err, "line %d", entry.Line)
		}
		row.Chosen = true
		daily, err := h.preview(row)
		if err != nil {
			return nil, err
		}
		rows, dailies = append(rows, row), append(dailies, daily)
	}
	if req.GetValidateOnly() {
		return dailies, nil
	}
	return dailies, refuseBegun(h.games.ChooseDailies(ctx, editor.Realm, rows))
}

func readEntries[R any](file PuzzleFile[R]) (entries []Entry[R], err error) {
	err = file(func(entry Entry[R]) error {
		switch {
		case entry.Err != nil:
			return refusal.Invalid(cmp.Or(refusal.Reason(entry.Err), "MALFORMED_PUZZLE"), "line %d: %v", entry.Line, entry.Err)
		case len(entries) == mostDays:
			return refusal.Invalid("TOO_MANY_PUZZLES", "the file holds more than the %d puzzles that one call takes", mostDays)
		}
		entries = append(entries, entry)
		return nil
	})
	if err == nil && len(entries) == 0 {
		return nil, refusal.Invalid("NO_PUZZLE", "the file holds no puzzle")
	}
	return entries, err
}
