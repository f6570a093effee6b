package playcmd

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
)

// server says where to play, and as whom.
type server struct {
	address, token, player string
	tls                    bool
	tlsCA, data            string
}

func (s *server) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.address, "server", "", "gRPC `address` of a running Parlor, such as 127.0.0.1:50051 (default: run a private one)")
	flags.StringVar(&s.token, "token", "", "with --server: a player's or a backend's token (default: play as a guest)")
	flags.StringVar(&s.player, "player", "", "with a backend's token: the `user` to play as")
	flags.BoolVar(&s.tls, "tls", false, "with --server: connect by TLS")
	flags.StringVar(&s.tlsCA, "tls-ca", "", "with --server: connect by TLS, and trust the authorities in this PEM `file`")
	flags.StringVar(&s.data, "data", "", "`folder` in whose play subfolder games and guests are kept (default: that of parlor serve)")
}

// link is a connection whose calls are the player's.
type link struct {
	conn *grpc.ClientConn
	// forgetful says that a later run will not find these games.
	forgetful bool
	cleanups  []func()
}

func (l *link) close() {
	for _, cleanup := range slices.Backward(l.cleanups) {
		cleanup()
	}
}

func (s *server) connect(ctx context.Context) (*link, error) {
	l := &link{}
	if err := s.open(ctx, l); err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (s server) open(ctx context.Context, l *link) error {
	folder, err := s.folder(l)
	if err != nil {
		return err
	}
	tokens := guestFile(folder, s.address)
	if s.address == "" {
		// A folder and a port of its own keep it clear of a `parlor serve` on this machine.
		plan := system.Everything()
		plan.Gateway = false
		private, err := system.Start(ctx, plan, system.Embedded(folder), io.Discard)
		if err != nil {
			return err
		}
		l.cleanups = append(l.cleanups, func() { _ = private.Stop() }) // every move is stored already
		s = server{address: private.GRPCAddress()}
	}

	options, err := s.tlsOptions()
	if err != nil {
		return err
	}
	calls := &caller{address: s.address, token: s.token, player: s.player}
	options = append(options, client.WithDialOptions(grpc.WithChainUnaryInterceptor(calls.intercept)))
	if l.conn, err = client.Dial(s.address, options...); err != nil {
		return fmt.Errorf("--server takes a gRPC address such as 127.0.0.1:50051: %w", err)
	}
	l.cleanups = append(l.cleanups, func() { _ = l.conn.Close() })
	if s.token == "" {
		calls.token, err = guestToken(ctx, l.conn, tokens)
	}
	return err
}

// folder falls back on a temporary one, so that a user with no writable home can still play.
func (s *server) folder(l *link) (string, error) {
	if s.data != "" {
		folder := filepath.Join(s.data, "play")
		return folder, os.MkdirAll(folder, 0o700)
	}
	if data := system.Defaults(system.Everything()).Data; data != "" {
		if folder := filepath.Join(data, "play"); os.MkdirAll(folder, 0o700) == nil {
			return folder, nil
		}
	}
	folder, err := os.MkdirTemp("", "parlor-play-")
	l.forgetful = s.address == "" || s.token == ""
	l.cleanups = append(l.cleanups, func() { _ = os.RemoveAll(folder) })
	return folder, err
}

func (s *server) tlsOptions() ([]client.Option, error) {
	switch {
	case s.tlsCA != "":
		config, err := system.TrustAuthorities(s.tlsCA)
		return []client.Option{client.WithTLS(config)}, err
	case s.tls:
		return []client.Option{client.WithTLS(&tls.Config{})}, nil
	}
	return nil, nil
}
