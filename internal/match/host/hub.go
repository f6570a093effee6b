package host

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/parlor/parlor/internal/periodic"
)

// notice says that a game has changed: its id, and then the audiences that list it. Each of those
// words is a topic. A notice is only a hint to read again.
func notice(id string, audiences []string) string {
	return id + "\t" + strings.Join(audiences, "\t")
}

// hub passes notices to this replica's watchers. It never waits for one.
type hub struct {
	mu     sync.Mutex
	topics map[string]map[*subscription]struct{}
}

// subscription gathers the changes that one watcher has yet to read. The hub's lock guards it.
type subscription struct {
	topic   string
	wake    periodic.Alarm
	changed map[string]struct{}
	// unsure says that notices may have been lost.
	unsure bool
}

func newHub() *hub {
	return &hub{topics: map[string]map[*subscription]struct{}{}}
}

func (h *hub) subscribe(topic string) *subscription {
	s := &subscription{topic: topic, wake: periodic.NewAlarm(), changed: map[string]struct{}{}}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.topics[topic] == nil {
		h.topics[topic] = map[*subscription]struct{}{}
	}
	h.topics[topic][s] = struct{}{}
	return s
}

func (h *hub) unsubscribe(s *subscription) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.topics[s.topic], s)
	if len(h.topics[s.topic]) == 0 {
		delete(h.topics, s.topic)
	}
}

func (h *hub) hear(notice string) {
	id, _, _ := strings.Cut(notice, "\t")
	h.mu.Lock()
	defer h.mu.Unlock()
	for topic := range strings.SplitSeq(notice, "\t") {
		for s := range h.topics[topic] {
			s.changed[id] = struct{}{}
			s.wake.Ring()
		}
	}
}

func (h *hub) missed() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, subscriptions := range h.topics {
		for s := range subscriptions {
			s.unsure = true
			s.wake.Ring()
		}
	}
}

// take returns and forgets what a subscription has gathered.
func (h *hub) take(s *subscription) (changed []string, unsure bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	changed, unsure = slices.Collect(maps.Keys(s.changed)), s.unsure
	clear(s.changed)
	s.unsure = false
	return changed, unsure
}
