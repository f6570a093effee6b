package host

import (
	"slices"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
)

// An audience names a list of games.

func playerAudience(realm, player string) string { return "p/" + realm + "/" + player }

// deleterAudience holds what a player has deleted, which erasing that player must still find.
func deleterAudience(realm, player string) string { return "d/" + realm + "/" + player }

// creatorAudience holds the unfinished games that count against a player's limit.
func creatorAudience(realm, player string) string { return "c/" + realm + "/" + player }

func realmAudience(realm string) string { return "r/" + realm }

func audienceOf(caller auth.Caller) string {
	if caller.Player == "" {
		return realmAudience(caller.Realm)
	}
	return playerAudience(caller.Realm, caller.Player)
}

// listingOf says where and how a game is listed, which follows from the game alone.
func listingOf(m *match.Match) gamestore.Listing {
	l := gamestore.Listing{State: m.State(), ClosedAt: gamestore.StillOpen, Label: m.Label}
	for _, player := range m.Players() {
		if slices.Contains(m.DeletedBy, player) {
			l.Audiences = append(l.Audiences, deleterAudience(m.Realm, player))
		} else {
			l.Audiences = append(l.Audiences, playerAudience(m.Realm, player))
		}
	}
	if m.Realm != auth.GuestRealm && !m.Discarded() && !m.IsTrial() {
		l.Audiences = append(l.Audiences, realmAudience(m.Realm))
	}
	if m.Finished() {
		l.ClosedAt = m.Updated.UnixMicro()
	} else if m.Creator != "" {
		l.Audiences = append(l.Audiences, creatorAudience(m.Realm, m.Creator))
	}
	return l
}
