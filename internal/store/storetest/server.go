package storetest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ErrNotInstalled says that this machine has no PostgreSQL server programs.
var ErrNotInstalled = errors.New("PostgreSQL is not installed: found no initdb")

// Server is a throwaway PostgreSQL server on a loopback port.
type Server struct {
	programs string
	dir      string
	port     int
	settings []string
}

// NewServer creates and starts a server, with settings such as "fsync=off".
func NewServer(settings ...string) (*Server, error) {
	programs, err := findPrograms()
	if err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "parlor-postgres-")
	if err != nil {
		return nil, err
	}
	s := &Server{programs: programs, dir: dir, port: port, settings: settings}
	if err := s.create(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) create() error {
	if os.Geteuid() == 0 {
		if err := exec.Command("chown", "postgres", s.dir).Run(); err != nil {
			return fmt.Errorf("hand %s to the user postgres: %w", s.dir, err)
		}
	}
	err := s.run("initdb", "--pgdata", s.dir, "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
	if err != nil {
		return err
	}
	return s.Start()
}

// URL returns the address of one of the server's databases; "postgres" always exists.
func (s *Server) URL(database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", s.port, database)
}

// Start starts a stopped server, and waits until it takes connections.
func (s *Server) Start() error {
	settings := append([]string{
		fmt.Sprint("port=", s.port), "listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=400",
	}, s.settings...)
	return s.run("pg_ctl", "start", "--pgdata", s.dir, "--log", filepath.Join(s.dir, "log"),
		"--options", "-c "+strings.Join(settings, " -c "))
}

// Crash stops the server without a checkpoint, so that Start has to recover.
func (s *Server) Crash() error {
	return s.run("pg_ctl", "stop", "--pgdata", s.dir, "--mode=immediate")
}

// Close stops the server and removes its data.
func (s *Server) Close() {
	_ = s.Crash() // it may be down already
	_ = os.RemoveAll(s.dir)
}

func (s *Server) run(program string, args ...string) error {
	command := append([]string{filepath.Join(s.programs, program)}, args...)
	if os.Geteuid() == 0 {
		// PostgreSQL refuses to run as root.
		command = append([]string{"runuser", "-u", "postgres", "--"}, command...)
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = s.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

func findPrograms() (string, error) {
	// Debian and Ubuntu keep the server's programs off the PATH.
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	if found, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(found), nil
	}
	return "", ErrNotInstalled
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}
