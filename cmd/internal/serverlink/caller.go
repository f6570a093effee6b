package serverlink

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/periodic"
)

const (
	// patience outlasts a restart of the server, and its slowest answer.
	patience   = 30 * time.Second
	retryPause = 250 * time.Millisecond
)

// caller makes each call in the player's name, and sees it through a rate limit or a restart.
// That is safe because client.Dial has given every write a request id by then.
type caller struct {
	address, token, player string
	// reached is set by the first answer. Until then, silence means a wrong address.
	reached atomic.Bool
}

func (c *caller) intercept(
	ctx context.Context, method string, request, reply any,
	conn *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption,
) error {
	if c.token != "" {
		ctx = client.AsBearer(ctx, c.token)
	}
	if c.player != "" {
		ctx = client.AsPlayer(ctx, c.player)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		err := invoke(ctx, method, request, reply, conn, opts...)
		silent := client.Reason(err) == "" && (status.Code(err) == codes.Unavailable || status.Code(err) == codes.DeadlineExceeded)
		switch {
		case silent && !c.reached.Load():
			return fmt.Errorf("cannot reach %s: %s", c.address, cause(err))
		case silent && ctx.Err() != nil:
			return fmt.Errorf("the server at %s has not answered for %v", c.address, patience)
		case !silent:
			c.reached.Store(true)
			if client.Reason(err) != "RATE_LIMITED" || client.RetryAfter(err) > patience/2 {
				return err
			}
		}
		periodic.Sleep(ctx, max(client.RetryAfter(err), retryPause))
	}
}

// cause finds why a connection failed, inside gRPC's many wrappings.
func cause(err error) string {
	wrappings := strings.Split(err.Error(), "desc = ")
	text := strings.TrimPrefix(strings.Trim(wrappings[len(wrappings)-1], `"`), "transport: ")
	if strings.Contains(text, "HTTP/1") {
		return "that is a web port; give --server the gRPC address, which is 127.0.0.1:50051 by default"
	}
	return text
}
