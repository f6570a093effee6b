package system

import (
	"net/http"
	"sync/atomic"
	"time"
)

// lingerTime is how long a stopping gateway gives its callers to move to another replica.
const lingerTime = time.Second

// lingering asks callers to close their connections once the server is about to stop. A caller stays
// with one replica for as long as its connection lasts, and if the server simply closed it, the close
// could cross the caller's next request, which would then fail.
type lingering struct {
	http.Handler
	stopping atomic.Bool
}

func (l *lingering) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if l.stopping.Load() {
		w.Header().Set("Connection", "close")
	}
	l.Handler.ServeHTTP(w, r)
}

func (l *lingering) linger() error {
	l.stopping.Store(true)
	time.Sleep(lingerTime)
	return nil
}
