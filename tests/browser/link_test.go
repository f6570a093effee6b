package browser

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// A link stands between a tab and a server, where it can delay a request or lose its reply. Requests are
// named by the end of their path.
type link struct {
	*httptest.Server
	proxy *httputil.ReverseProxy

	mu       sync.Mutex
	paths    []string
	held     string
	released chan struct{}
	losing   string
}

func newLink(t *testing.T) *link {
	t.Helper()
	return newLinkTo(t, server.URL())
}

func newLinkTo(t *testing.T, origin string) *link {
	t.Helper()
	target, err := url.Parse(origin)
	require.NoError(t, err)
	l := &link{proxy: httputil.NewSingleHostReverseProxy(target)}
	l.proxy.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError) // a closed tab cuts its streams
	l.Server = httptest.NewServer(l)
	t.Cleanup(l.Close)
	return l
}

func (l *link) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	is := func(suffix string) bool { return suffix != "" && strings.HasSuffix(r.URL.Path, suffix) }
	l.mu.Lock()
	l.paths = append(l.paths, r.URL.Path)
	held, released, lost := is(l.held), l.released, is(l.losing)
	if lost {
		l.losing = ""
	}
	l.mu.Unlock()

	if held {
		<-released
	}
	if lost {
		l.proxy.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	l.proxy.ServeHTTP(w, r)
}

// hold keeps requests from the server until release is called, or the test ends.
func (l *link) hold(t *testing.T, suffix string) (release func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	released := make(chan struct{})
	l.held, l.released = suffix, released
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return release
}

// loseReply lets the server apply the next such request, and tells the browser that it failed.
func (l *link) loseReply(suffix string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.losing = suffix
}

func (l *link) requests(suffix string) (count int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, path := range l.paths {
		if strings.HasSuffix(path, suffix) {
			count++
		}
	}
	return count
}
