package auth

import (
	"sync"
	"time"

	"github.com/parlor/parlor/internal/ratelimit"
	"github.com/parlor/parlor/internal/refusal"
)

// DefaultRate is the calls a second allowed to one player, unless configured.
const DefaultRate = 100

const (
	// burstSeconds is how many seconds' worth of calls may come at once.
	burstSeconds = 5
	// backendFactor is how many players' worth of calls a backend may make.
	backendFactor  = 100
	playerStreams  = 32
	backendStreams = 10_000
)

// account is whom a call is charged to: a player, or a backend, whoever it acts for.
type account struct {
	backend bool
	id      string
}

func (a account) String() string {
	if a.backend {
		return "backend"
	}
	return "player"
}

// limits counts calls and streams in this process. Callers without a token are the gateway's to
// limit, since only it knows their addresses.
type limits struct {
	rate     float64
	players  *ratelimit.Limiter[string]
	backends *ratelimit.Limiter[string]

	mu      sync.Mutex
	streams map[account]int
}

func newLimits(perSecond float64) *limits {
	return &limits{
		rate:     perSecond,
		players:  ratelimit.New[string](perSecond, time.Second, perSecond*burstSeconds),
		backends: ratelimit.New[string](perSecond*backendFactor, time.Second, perSecond*backendFactor*burstSeconds),
		streams:  map[account]int{},
	}
}

func (l *limits) accountOf(caller Caller) (charged account, metered bool) {
	if caller.Kind == Backend || caller.Kind == Editor {
		charged = account{backend: true, id: caller.Realm}
	} else {
		charged = account{id: caller.Player}
	}
	return charged, l.rate > 0 && charged.id != "" && !caller.Term.Unmetered
}

func (l *limits) call(caller Caller) error {
	charged, metered := l.accountOf(caller)
	if !metered {
		return nil
	}
	calls, perSecond := l.players, l.rate
	if charged.backend {
		calls, perSecond = l.backends, l.rate*backendFactor
	}
	if wait := calls.Take(charged.id); wait > 0 {
		return refusal.Limit("RATE_LIMITED", "too many calls: a %s may make %g a second", charged, perSecond).After(wait)
	}
	return nil
}

func (l *limits) openStream(caller Caller) (closeStream func(), err error) {
	charged, metered := l.accountOf(caller)
	if !metered {
		return func() {}, nil
	}
	most := playerStreams
	if charged.backend {
		most = backendStreams
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.streams[charged] >= most {
		return nil, refusal.Limit("TOO_MANY_STREAMS", "a %s may have %d streams open: close one, or watch all games in one stream", charged, most)
	}
	l.streams[charged]++
	return func() { l.closeStream(charged) }, nil
}

func (l *limits) closeStream(charged account) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.streams[charged]--; l.streams[charged] == 0 {
		delete(l.streams, charged)
	}
}
