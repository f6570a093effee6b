package storetest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ErrNotInstalled says that this machine lacks a server's programs.
var ErrNotInstalled = errors.New("not installed")

// Server is a throwaway PostgreSQL server on a loopback port.
type Server struct {
	programs string
	// dir, inside parent, has the log and the folder of data.
	parent, dir string
	port        int
	settings    []string
}

// NewServer creates and starts a server, with settings such as "fsync=off". It keeps its files inside
// parent, or with "" among the system's temporary ones.
func NewServer(parent string, settings ...string) (*Server, error) {
	s, err := prepareServer(parent, settings)
	if err != nil {
		return nil, err
	}
	err = s.run("initdb", "--pgdata", s.data(), "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// prepareServer returns a server that has a port and a folder, but no data yet.
func prepareServer(parent string, settings []string) (*Server, error) {
	programs, err := findPrograms()
	if err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(parent, "parlor-postgres-")
	if err != nil {
		return nil, err
	}
	if os.Geteuid() == 0 {
		if err := exec.Command("chown", "postgres", dir).Run(); err != nil {
			return nil, errors.Join(fmt.Errorf("hand %s to the user postgres: %w", dir, err), os.Remove(dir))
		}
	}
	return &Server{programs: programs, parent: parent, dir: dir, port: port, settings: settings}, nil
}

func (s *Server) data() string { return filepath.Join(s.dir, "data") }

// URL returns the address of one of the server's databases; "postgres" always exists.
func (s *Server) URL(database string) string { return loopbackURL(s.port, database) }

// Address returns the server's host and port.
func (s *Server) Address() string { return fmt.Sprint("127.0.0.1:", s.port) }

func loopbackURL(port int, database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", port, database)
}

// Start starts a stopped server, and waits until it takes connections.
func (s *Server) Start() error {
	settings := append([]string{
		fmt.Sprint("port=", s.port), "listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=400",
	}, s.settings...)
	return s.run("pg_ctl", "start", "--pgdata", s.data(), "--log", filepath.Join(s.dir, "log"),
		"--options", "-c "+strings.Join(settings, " -c "))
}

// Crash stops the server without a checkpoint, so that Start has to recover.
func (s *Server) Crash() error {
	return s.run("pg_ctl", "stop", "--pgdata", s.data(), "--mode=immediate")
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
	return "", fmt.Errorf("PostgreSQL is %w: found no initdb", ErrNotInstalled)
}

// freePort finds a port below those that systems hand out unasked, so that no connection takes it
// while its server is down.
func freePort() (int, error) {
	const first, count = 10000, 10000
	for range 100 {
		port := first + rand.IntN(count)
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			return port, listener.Close()
		}
	}
	return 0, errors.New("there is no free port")
}
