package host

import (
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/refusal"
)

// Weekdays returns the settings of the editor's realm by time.Weekday, with nil for the game's defaults.
func (h *Host[R, B, V]) Weekdays(ctx context.Context) (week [7]R, err error) {
	editor, err := auth.RequireEditor(ctx)
	if err != nil {
		return week, err
	}
	stored, err := h.games.Weekdays(ctx, editor.Realm)
	for weekday, settings := range stored {
		if err == nil && len(settings) > 0 {
			week[weekday], err = match.ParseSettings[R](settings)
		}
	}
	return week, err
}

// SetWeekdays replaces the settings of the editor's realm, and returns them as Weekdays does.
func (h *Host[R, B, V]) SetWeekdays(ctx context.Context, week [7]R) (none [7]R, err error) {
	editor, err := auth.RequireEditor(ctx)
	if err != nil {
		return none, err
	}
	var stored gamestore.Weekdays
	for weekday, settings := range week {
		if stored[weekday], err = h.checkWeekday(ctx, settings); err != nil {
			return none, refusal.Within(err, "%v", time.Weekday(weekday))
		}
	}
	if err := h.games.SetWeekdays(ctx, editor.Realm, stored); err != nil {
		return none, err
	}
	return h.Weekdays(ctx)
}

// checkWeekday deals one puzzle, so that bad settings are the editor's error and never a reader's. It
// returns them as they are stored.
func (h *Host[R, B, V]) checkWeekday(ctx context.Context, settings R) ([]byte, error) {
	if proto.Size(settings) == 0 {
		return nil, nil
	}
	_, brought, err := h.dealDaily(ctx, "", settings)
	if err != nil {
		return nil, err
	}
	if brought || match.ChosenSeed(settings) != nil {
		return nil, refusal.Invalid("NOT_FOR_DAILIES", "a seed or a puzzle of your own would come again every week; give it to one date")
	}
	return proto.Marshal(match.SettingsOf(settings))
}
