package auth

import (
	"math/bits"
	"strings"

	"github.com/parlor/parlor/internal/refusal"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// Scope is a set of things that a token may do, with one bit for each of the API's scopes.
type Scope uint32

// The scopes. The guard checks each by the call that is made, except ScopeInvite, which depends on a game's seats.
const (
	ScopePlay   Scope = 1 << playersv1.Scope_SCOPE_PLAY
	ScopeInvite Scope = 1 << playersv1.Scope_SCOPE_INVITE
	ScopeRename Scope = 1 << playersv1.Scope_SCOPE_RENAME
	ScopeDelete Scope = 1 << playersv1.Scope_SCOPE_DELETE
	ScopeSolve  Scope = 1 << playersv1.Scope_SCOPE_SOLVE
)

// ScopesOf returns the set of the listed scopes.
func ScopesOf(listed ...playersv1.Scope) (set Scope) {
	for _, scope := range listed {
		set |= 1 << scope
	}
	return set
}

// Require refuses a caller whose token is limited to other scopes than this one.
func (c Caller) Require(scope Scope) error {
	if c.Scopes == 0 || c.Scopes&scope == scope {
		return nil
	}
	name := playersv1.Scope(bits.TrailingZeros32(uint32(scope))).String()
	return refusal.Forbidden("SCOPE_REQUIRED", "this call needs a token with the scope %q", strings.ToLower(strings.TrimPrefix(name, "SCOPE_")))
}

// scopeOf returns the scope that a gRPC method needs, or none if any token may call it.
func scopeOf(method string) Scope {
	switch method[strings.LastIndexByte(method, '/')+1:] {
	case "RenamePlayer":
		return ScopeRename
	case "DeletePlayer", "DeleteGame":
		return ScopeDelete
	case "Analyze", "BatchAnalyze", "ChooseMove", "GradeMoves", "Suggest",
		"Solve", "Rate", "Explain", "Verify", "Generate", "StreamPuzzles", "GetSample", "PlayEpisode":
		return ScopeSolve
	}
	if isPlayersMethod(method) {
		return 0
	}
	return ScopePlay
}

func isPlayersMethod(method string) bool {
	return strings.HasPrefix(strings.TrimPrefix(method, "/"), playersv1.PlayersService_ServiceDesc.ServiceName)
}
