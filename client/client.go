// Package client connects Go programs to Parlor's gRPC services. Give the connection that Dial
// returns to a generated constructor, such as memoryv1.NewMemoryServiceClient.
package client

import (
	"context"
	"crypto/tls"
	_ "embed"
	"fmt"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
)

// serviceConfig also serves callers in other languages, whose gRPC skips the balancers it does not
// know. UNIMPLEMENTED is retried because a stopped replica's address can pass to another service.
//
//go:embed service_config.json
var serviceConfig string

const (
	// maxReplyBytes leaves room for the largest batches, whose replies outgrow their requests.
	maxReplyBytes = 64 << 20
	// maxRetryBytes covers the largest request. By default gRPC does not retry one of over 256 KB.
	maxRetryBytes = 4 << 20
	// dialTimeout bounds the wait for an address that has vanished. It outlasts one lost SYN.
	dialTimeout = 1500 * time.Millisecond
)

// An Option configures Dial.
type Option func(*options)

type options struct {
	token       func(context.Context) (string, error)
	credentials credentials.TransportCredentials
	lookup      lookupFunc
	extra       []grpc.DialOption
}

// WithToken sends a bearer token with every call, unless AsBearer gives the call its own. Space around
// a token, such as the newline that ends its file, is dropped.
func WithToken(token string) Option {
	return WithTokenSource(func(context.Context) (string, error) { return token, nil })
}

// WithTokenSource is WithToken for tokens that change: it asks source before each call.
func WithTokenSource(source func(context.Context) (string, error)) Option {
	return func(o *options) { o.token = source }
}

// WithTLS encrypts the connection. An empty config trusts the system's authorities.
func WithTLS(config *tls.Config) Option {
	return func(o *options) { o.credentials = credentials.NewTLS(config) }
}

// WithDialOptions passes further options to gRPC. They override those that Dial sets.
func WithDialOptions(extra ...grpc.DialOption) Option {
	return func(o *options) { o.extra = append(o.extra, extra...) }
}

// Dial returns a connection to the replicas of one service, or to all services of `parlor serve`.
// The target is "host:port", or several joined by commas; gRPC's "dns:///host:port" means the same.
// Connecting starts with the first call.
//
// Names are looked up again every two seconds, so a new replica gets work at once. Each call goes to
// the least busy replica, and to another if that one is dead or overloaded. A write without a request
// id is given one, so that such a retry cannot apply it twice.
func Dial(target string, opts ...Option) (*grpc.ClientConn, error) {
	o := options{credentials: insecure.NewCredentials(), lookup: net.DefaultResolver.LookupHost}
	for _, opt := range opts {
		opt(&o)
	}
	hosts, err := parseTarget(target)
	if err != nil {
		return nil, fmt.Errorf("address %q: %w", target, err)
	}
	all := []grpc.DialOption{
		grpc.WithTransportCredentials(o.credentials),
		grpc.WithResolvers(&discovery{hosts: hosts, lookup: o.lookup}),
		grpc.WithDefaultServiceConfig(serviceConfig),
		grpc.WithContextDialer(dialTCP),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
			MinConnectTimeout: 10 * time.Second,
		}),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 5 * time.Second}),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxReplyBytes), grpc.MaxRetryRPCBufferSize(maxRetryBytes)),
		grpc.WithChainUnaryInterceptor(o.interceptUnary),
		grpc.WithChainStreamInterceptor(o.interceptStream),
	}
	return grpc.NewClient(scheme+":///"+hosts[0].String(), append(all, o.extra...)...)
}

func dialTCP(ctx context.Context, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: dialTimeout}
	return dialer.DialContext(ctx, "tcp", address)
}
