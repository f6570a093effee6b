package browser

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/tests/manual"
)

// startNginx runs an nginx with these server blocks and any that are added to its conf.d later. It returns a shell in
// which the manual's commands act on that nginx and not on the system's.
func startNginx(t *testing.T, servers string) manual.Shell {
	// Debian keeps nginx off an ordinary user's path.
	manual.Need(t, "PATH=$PATH:/usr/sbin nginx -v")
	shell := manual.NewShell(t, "PATH="+os.Getenv("PATH")+":/usr/sbin")
	config := "daemon off; user root; pid nginx.pid; events {} http { access_log off; include conf.d/*.conf;\n" + servers
	for _, module := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += module + "_temp_path " + module + ";\n"
	}
	require.NoError(t, os.WriteFile(filepath.Join(shell.Dir, "nginx.conf"), []byte(config+"}"), 0o600))
	nginx := fmt.Sprintf("nginx -p '%s' -c nginx.conf -e stderr", shell.Dir)
	process := shell.Start("mkdir conf.d; " + nginx + " -g 'error_log stderr notice;'")
	process.Await("start worker process")
	return shell.Replacing("sudo nginx", nginx, "sudo ", "", "/etc/nginx", shell.Dir)
}

// reservePort keeps a port from other tests until its server is ready to take it.
func reservePort(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func awaitListener(t *testing.T, address string, server *manual.Process) {
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		conn, err := net.Dial("tcp", address)
		require.NoError(c, err, server.Printed())
		_ = conn.Close()
	}, patience, 20*time.Millisecond)
}
