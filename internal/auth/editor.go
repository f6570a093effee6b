package auth

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

var errNoEditor = refusal.Forbidden("BACKEND_REQUIRED", "this call needs a backend's token, or an editor's from POST /v1/players:createEditorToken")

// RequireEditor returns the caller if it is a backend that acts for nobody, or holds a token that a backend
// minted for its editor.
func RequireEditor(ctx context.Context) (Caller, error) {
	if caller := FromContext(ctx); caller.Kind == Editor {
		return caller, nil
	}
	if _, err := requireKind(ctx, Backend, errNoEditor); err != nil {
		return Caller{}, err
	}
	return RequireBackendItself(ctx)
}

// EditorsPlayer returns the id of the player who holds the games in which a realm's editors try its
// puzzles. No user has it, since a user's id holds no control character.
func EditorsPlayer(realm string) string { return PlayerID(realm, "\x00editors") }

// trialMethods are the calls by which an editor plays a game that TryDaily has made. None of them
// makes, joins or lists a game.
var trialMethods = []string{
	"GetGame", "WatchGame", "ObserveGame", "PlayGame", "Hint", "ResignGame", "ReviewGame", "ExportGame", "DeleteGame",
	"Guess", "Flip", "Drop", "Place", "Undo",
}

// seatEditor makes an editor the editors' player, for those calls alone.
func seatEditor(caller Caller, method string) Caller {
	if caller.Kind == Editor && slices.Contains(trialMethods, method[strings.LastIndexByte(method, '/')+1:]) {
		caller.Player = EditorsPlayer(caller.Realm)
	}
	return caller
}
