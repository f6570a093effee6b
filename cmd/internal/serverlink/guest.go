package serverlink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/wholefile"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// guestFile returns where the token for one server is kept. No server is shown another's.
func guestFile(folder, address string) string {
	return filepath.Join(folder, "guests", cmp.Or(url.QueryEscape(address), "private"))
}

// guestToken renews the guest of earlier runs, so that games and streaks last, or makes a new one.
func guestToken(ctx context.Context, conn grpc.ClientConnInterface, path string) (string, error) {
	players := playersv1.NewPlayersServiceClient(conn)
	var reply interface{ GetToken() string }
	saved, err := os.ReadFile(path)
	if err == nil {
		reply, err = players.RenewToken(client.AsBearer(ctx, strings.TrimSpace(string(saved))), &playersv1.RenewTokenRequest{})
	}
	if errors.Is(err, os.ErrNotExist) || status.Code(err) == codes.Unauthenticated || status.Code(err) == codes.NotFound {
		reply, err = players.CreateGuest(ctx, &playersv1.CreateGuestRequest{})
	}
	switch {
	case client.Reason(err) == "GUESTS_OFF":
		return "", errors.New("the server takes no guests: give a --token")
	case err != nil:
		return "", errors.New(status.Convert(err).Message())
	}
	return reply.GetToken(), keepToken(path, reply.GetToken())
}

// linkGuest takes over the guest of another device. The token that it replaces stays in a file beside
// it, since that is the only way back to the earlier guest.
func linkGuest(ctx context.Context, conn grpc.ClientConnInterface, path, code string) (string, error) {
	reply, err := playersv1.NewPlayersServiceClient(conn).RedeemLinkCode(ctx, &playersv1.RedeemLinkCodeRequest{Code: code})
	if err != nil {
		return "", errors.New(status.Convert(err).Message())
	}
	if err := os.Rename(path, path+".previous"); err != nil && !errors.Is(err, os.ErrNotExist) {
		return "", err
	}
	return reply.GetToken(), keepToken(path, reply.GetToken())
}

func keepToken(path, token string) error {
	if err := wholefile.Replace(path, []byte(token+"\n"), wholefile.Secret); err != nil {
		return fmt.Errorf("keep the guest's token: %w", err)
	}
	return nil
}
