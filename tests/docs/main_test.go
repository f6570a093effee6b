// Package docs holds the manual to the product: its examples run, its links lead somewhere, and it
// names every reason for a refusal.
package docs

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system/systemtest"
	"github.com/parlor/parlor/tests/manual"
)

// programs is the folder in which the tests share the programs that the manual runs.
var programs string

var buildPrograms = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-C", manual.Root, "-ldflags=-s", "-o", programs,
		"./cmd/parlor", "./examples/chatbot", "./examples/evaluator").CombinedOutput()
})

func TestMain(m *testing.M) {
	var err error
	if programs, err = os.MkdirTemp("", "parlor-docs-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(programs)
	storetest.Main(m)
}

// newReader returns a shell with Parlor installed, in which a server has free ports and a data folder of its own.
func newReader(t *testing.T) manual.Shell {
	if testing.Short() {
		t.Skip("builds parlor")
	}
	manual.Need(t, "command -v curl")
	printed, err := buildPrograms()
	require.NoError(t, err, "%s", printed)
	return manual.NewShell(t,
		"PATH="+programs+string(os.PathListSeparator)+os.Getenv("PATH"),
		"PARLOR_DATA="+t.TempDir(), "PARLOR_HTTP=127.0.0.1:0", "PARLOR_GRPC=127.0.0.1:0", "PARLOR_LOG_FORMAT=json",
		// In this zone it is about noon, so that no example's "today" turns into tomorrow while it runs.
		fmt.Sprintf("PARLOR_TIME_ZONE=Etc/GMT%+d", time.Now().UTC().Hour()-12),
	)
}

// A server is a running `parlor serve`. Its url has no base path.
type server struct {
	*manual.Process
	url, grpc string
}

func serve(reader manual.Shell, command string) server {
	reader.T.Helper()
	process := reader.Start(command)
	line := regexp.MustCompile(`.*is ready.*`).FindString(process.Await("is ready…}"))
	var ready struct{ HTTP, GRPC string }
	require.NoError(reader.T, json.Unmarshal([]byte(line), &ready), line)
	return server{process, regexp.MustCompile(`^\w+://[^/]+`).FindString(ready.HTTP), ready.GRPC}
}

// calledFrom returns a shell in which the manual's addresses lead to this server.
func (s server) calledFrom(reader manual.Shell) manual.Shell {
	return reader.Replacing(
		"http://localhost:3000", s.url,
		"ws://localhost:3000", "ws"+s.url[len("http"):],
		"localhost:50051", s.grpc,
		"go run ./cmd/parlor", "parlor",
		"go run ./examples/chatbot", "chatbot -address "+s.grpc,
		"go run ./examples/evaluator", "evaluator -address "+s.grpc,
	)
}

func (s server) rest() systemtest.REST { return systemtest.REST(s.url) }
