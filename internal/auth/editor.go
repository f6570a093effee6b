package auth

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

// RequireEditor returns the caller if it is a backend, or holds a token that one minted for its editor.
func RequireEditor(ctx context.Context) (Caller, error) {
	if caller := FromContext(ctx); caller.Kind == Editor {
		return caller, nil
	}
	return requireKind(ctx, Backend, refusal.Forbidden("BACKEND_REQUIRED", "this call needs a backend's token, or an editor's from POST /v1/players:createEditorToken"))
}

// CheckActsForNobody refuses a backend that makes, in a user's name, a call that is about the whole realm.
func (c Caller) CheckActsForNobody() error {
	if c.Player != "" {
		return refusal.Forbidden("BACKEND_REQUIRED", "this call is the backend's own and no reader's: leave out the %s header", PlayerHeader)
	}
	return nil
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
