package auth

import (
	"github.com/parlor/parlor/internal/refusal"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// ErrBanned refuses a player whom their backend has banned.
var ErrBanned = refusal.Forbidden("PLAYER_BANNED", "the player has been banned by their site")

// subject is whom a restriction is about: a player, or with no player a whole realm.
type subject struct{ realm, player string }

// Restrict applies an entry of the log of restrictions, unless a later one for the same subject is known.
func (v *Verifier) Restrict(restriction *playersv1.Restriction) {
	v.mu.Lock()
	defer v.mu.Unlock()
	about := subject{restriction.GetRealm(), restriction.GetPlayerId()}
	if restriction.GetNumber() > v.restricted[about].GetNumber() {
		v.restricted[about] = restriction
	}
}

func (v *Verifier) restrictionOf(about subject) *playersv1.Restriction {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return v.restricted[about]
}

// RealmSettings returns those that came with a realm's entry, or nil. They must not be changed.
func (v *Verifier) RealmSettings(realm string) *playersv1.StoredRealm {
	return v.restrictionOf(subject{realm: realm}).GetSettings()
}

func (v *Verifier) revokedByLog(caller Caller) bool {
	upTo := v.restrictionOf(subject{realm: caller.Realm}).GetRevokeTime()
	return upTo != nil && !caller.Term.Granted.After(upTo.AsTime())
}

// moderate refuses a banned player, and gives one whose name is locked that name.
func (v *Verifier) moderate(caller Caller, method string) (Caller, error) {
	if caller.Player == "" {
		return caller, nil
	}
	restriction := v.restrictionOf(subject{caller.Realm, caller.Player})
	// A backend must still be able to look up, export, delete and pardon a user whom it has banned.
	managed := caller.Term.Unmetered || caller.Kind == Backend && isPlayersMethod(method)
	if restriction.GetBanned() && !managed {
		return Caller{}, ErrBanned
	}
	if restriction != nil && restriction.LockedName != nil {
		caller.Name, caller.NameLocked = restriction.GetLockedName(), true
	}
	return caller, nil
}
