package mastermind

import (
	"cmp"
	"fmt"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/refusal"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
)

var presets = map[mastermindv1.Preset]mastermind.Settings{
	mastermindv1.Preset_PRESET_UNSPECIFIED:    mastermind.Medium,
	mastermindv1.Preset_PRESET_EASY:           mastermind.Easy,
	mastermindv1.Preset_PRESET_MEDIUM:         mastermind.Medium,
	mastermindv1.Preset_PRESET_HARD:           mastermind.Hard,
	mastermindv1.Preset_PRESET_CLASSIC:        mastermind.Classic,
	mastermindv1.Preset_PRESET_BULLS_AND_COWS: mastermind.BullsAndCows,
}

// shapeRequest is a request that names a preset, and may override its shape.
type shapeRequest interface {
	GetPreset() mastermindv1.Preset
	GetPegs() int32
	GetColors() int32
}

func shapeOf(req shapeRequest, duplicates *bool) mastermind.Shape {
	shape := presets[req.GetPreset()].Shape
	shape.Pegs = cmp.Or(int(req.GetPegs()), shape.Pegs)
	shape.Colors = cmp.Or(int(req.GetColors()), shape.Colors)
	if duplicates != nil {
		shape.NoDuplicates = !*duplicates
	}
	return shape
}

func settingsOf(req *mastermindv1.CreateGameRequest) mastermind.Settings {
	return mastermind.Settings{
		Shape:      shapeOf(req, req.Duplicates),
		MaxGuesses: cmp.Or(int(req.GetMaxGuesses()), presets[req.GetPreset()].MaxGuesses),
	}
}

func modeOf(asked mastermindv1.Mode, seats int) (mastermind.Mode, error) {
	switch {
	case seats == 1 && (asked == mastermindv1.Mode_MODE_DUEL || asked == mastermindv1.Mode_MODE_CODEMAKER):
		return "", refusal.Invalid("INVALID_SEATS", "%v needs two seats, not one", asked)
	case seats == 1:
		return mastermind.Solo, nil
	case asked == mastermindv1.Mode_MODE_SOLO:
		return "", refusal.Invalid("INVALID_SEATS", "%v has one seat, so it takes no bot or opponent", asked)
	case asked == mastermindv1.Mode_MODE_CODEMAKER:
		return mastermind.Codemaker, nil
	default:
		return mastermind.Duel, nil
	}
}

// recordName names the games among which records are kept, as in "medium" or "6x9 12 rows duel".
func recordName(b *board) string {
	name := fmt.Sprintf("%v %d rows", b.Settings().Shape, b.MaxGuesses)
	for preset, settings := range mastermind.Presets {
		if settings == b.Settings() {
			name = preset
		}
	}
	if b.Mode != mastermind.Solo {
		name += " " + string(b.Mode)
	}
	return name
}
