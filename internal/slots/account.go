package slots

import (
	"cmp"
	"context"

	"google.golang.org/grpc/metadata"

	"github.com/parlor/parlor/internal/auth"
)

// accountHeader names the caller for whom one of Parlor's services asks another to search.
const accountHeader = "parlor-search-for"

type accountKey struct{}

// ChargeTo counts the searches under ctx as a player's, or as a realm's if the player is empty. It is
// for work that no call waits for, such as a bot's turn, which is charged to the game's creator.
func ChargeTo(ctx context.Context, realm, player string) context.Context {
	return context.WithValue(ctx, accountKey{}, realm+"/"+player)
}

// Forward returns a context for calling another service, whose pool then charges the same caller
// as this one's would. Otherwise all players would share the turns of the service's credential.
func Forward(ctx context.Context) context.Context {
	return metadata.AppendToOutgoingContext(ctx, accountHeader, accountName(ctx))
}

// accountName says whose turns a search takes. All callers without a token count as one.
func accountName(ctx context.Context) string {
	named, _ := ctx.Value(accountKey{}).(string)
	caller := auth.FromContext(ctx)
	if caller.Kind == auth.Service {
		if forwarded := metadata.ValueFromIncomingContext(ctx, accountHeader); len(forwarded) > 0 {
			return forwarded[0]
		}
		return "service"
	}
	return cmp.Or(named, caller.Realm+"/"+caller.Player)
}
