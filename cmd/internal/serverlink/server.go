// Package serverlink connects a command to Parlor as one player: to a running server, or else to a
// private one in the command's own process.
package serverlink

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/system"
)

// Server says where to play, and as whom.
type Server struct {
	// Folder is the subfolder of the data folder in which this command keeps its games and guests.
	Folder string
	// LinkCode, if set, comes from another device, whose guest then becomes the one that is kept for the server.
	LinkCode string

	address, token, player string
	tls                    bool
	tlsCA, data            string
}

// AddFlags adds the flags that set the rest of s.
func (s *Server) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.address, "server", "", "gRPC `address` of a running Parlor, such as 127.0.0.1:50051 (default: run a private one)")
	flags.StringVar(&s.token, "token", "", "with --server: a player's or a backend's token (default: play as a guest)")
	flags.StringVar(&s.player, "player", "", "with a backend's token: the `user` to play as")
	flags.BoolVar(&s.tls, "tls", false, "with --server: connect by TLS")
	flags.StringVar(&s.tlsCA, "tls-ca", "", "with --server: connect by TLS, and trust the authorities in this PEM `file`")
	flags.StringVar(&s.data, "data", "", "`folder` in whose "+s.Folder+" subfolder games and guests are kept (default: that of parlor serve)")
}

// FromEnvironment fills in the flags that were not typed from their variables, and refuses typed ones
// that mean nothing without a server.
func (s *Server) FromEnvironment(flags *pflag.FlagSet) error {
	typed := *s
	if err := cli.FlagsFromEnvironment(flags); err != nil {
		return err
	}
	if s.LinkCode != "" && (s.address == "" || s.token != "") {
		return errors.New("--link needs the --server that gave the code, and no --token")
	}
	if s.address == "" && typed != (Server{Folder: typed.Folder, data: typed.data}) {
		return errors.New("--token, --player, --tls and --tls-ca need --server")
	}
	return nil
}

// Private reports whether the command runs a server of its own, which nobody else can reach.
func (s *Server) Private() bool { return s.address == "" }

// Link is a connection whose calls are the player's.
type Link struct {
	Conn *grpc.ClientConn
	// Forgetful says that a later run will not find these games.
	Forgetful bool
	cleanups  []func()
}

// Close ends the connection, and stops a private server.
func (l *Link) Close() {
	for _, cleanup := range slices.Backward(l.cleanups) {
		cleanup()
	}
}

// Connect returns a link, which the caller must close.
func (s *Server) Connect(ctx context.Context) (*Link, error) {
	l := &Link{}
	if err := s.open(ctx, l); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

func (s Server) open(ctx context.Context, l *Link) error {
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
		s = Server{address: private.GRPCAddress()}
	}

	options, err := s.tlsOptions()
	if err != nil {
		return err
	}
	calls := &caller{address: s.address, token: s.token, player: s.player}
	options = append(options, client.WithDialOptions(grpc.WithChainUnaryInterceptor(calls.intercept)))
	if l.Conn, err = client.Dial(s.address, options...); err != nil {
		return fmt.Errorf("--server takes a gRPC address such as 127.0.0.1:50051: %w", err)
	}
	l.cleanups = append(l.cleanups, func() { _ = l.Conn.Close() })
	switch {
	case s.LinkCode != "":
		calls.token, err = linkGuest(ctx, l.Conn, tokens, s.LinkCode)
	case s.token == "":
		calls.token, err = guestToken(ctx, l.Conn, tokens)
	}
	return err
}

// folder falls back on a temporary one, so that a user with no writable home can still play.
func (s *Server) folder(l *Link) (string, error) {
	if s.data != "" {
		folder := filepath.Join(s.data, s.Folder)
		return folder, os.MkdirAll(folder, 0o700)
	}
	if data := system.Defaults(system.Everything()).Data; data != "" {
		if folder := filepath.Join(data, s.Folder); os.MkdirAll(folder, 0o700) == nil {
			return folder, nil
		}
	}
	folder, err := os.MkdirTemp("", "parlor-"+s.Folder+"-")
	l.Forgetful = s.address == "" || s.token == ""
	l.cleanups = append(l.cleanups, func() { _ = os.RemoveAll(folder) })
	return folder, err
}

func (s *Server) tlsOptions() ([]client.Option, error) {
	switch {
	case s.tlsCA != "":
		config, err := system.TrustAuthorities(s.tlsCA)
		return []client.Option{client.WithTLS(config)}, err
	case s.tls:
		return []client.Option{client.WithTLS(&tls.Config{})}, nil
	}
	return nil, nil
}
