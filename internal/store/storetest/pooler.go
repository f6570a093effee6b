package storetest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// poolerConfig hands each transaction the server connection that has been idle the longest, so that
// whatever one leaves in its session is soon met by another client.
const poolerConfig = `[databases]
* = host=127.0.0.1 port=%d
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = trust
auth_file = users.txt
pool_mode = transaction
server_round_robin = 1
default_pool_size = 8
server_idle_timeout = 2
max_client_conn = 900
`

// A pooler is a PgBouncer in transaction mode, before all the databases of a server.
type pooler struct {
	port    int
	process *exec.Cmd
}

// OwnPooler gives a server a pooler that admits one user, until the test ends. It returns its host and port.
func (s *Server) OwnPooler(tb testing.TB, user string) string {
	tb.Helper()
	p, err := startPooler(s, user)
	check(tb, err)
	tb.Cleanup(p.close)
	return fmt.Sprint("127.0.0.1:", p.port)
}

func startPooler(server *Server, user string) (*pooler, error) {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		if program, err = exec.LookPath("/usr/sbin/pgbouncer"); err != nil {
			return nil, fmt.Errorf("PgBouncer is %w", ErrNotInstalled)
		}
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		os.WriteFile(filepath.Join(server.dir, "pgbouncer.ini"), fmt.Appendf(nil, poolerConfig, server.port, port), 0o644),
		os.WriteFile(filepath.Join(server.dir, "users.txt"), fmt.Appendf(nil, "%q \"\"\n", user), 0o644))
	if err != nil {
		return nil, err
	}
	p := &pooler{port, exec.Command(program, "--quiet", "pgbouncer.ini")}
	if os.Geteuid() == 0 {
		p.process.Args = append(p.process.Args, "--user=postgres")
	}
	p.process.Dir = server.dir
	if err := p.process.Start(); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			return p, conn.Close()
		}
	}
	p.close()
	return nil, errors.New("PgBouncer did not start")
}

func (p *pooler) close() {
	_ = p.process.Process.Kill() // it may be dead already
	_ = p.process.Wait()
}
