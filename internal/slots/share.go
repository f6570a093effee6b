package slots

import (
	"math"
	"slices"
	"time"
)

// The cores go to the callers who have searched least of late, and are dealt again every turn. So a
// newcomer starts at once, and busy callers get equal time however many searches each has sent.
const (
	turn = 20 * time.Millisecond
	// halfLife is how quickly a caller's past searching is forgotten.
	halfLife = time.Second
)

// prices say what a second on a core adds to a caller's account. A game's work is cheap, so it nearly
// always has a core before analysis does. It is not free, or a caller who asks for moves without end
// would stop everybody's analysis.
var prices = [priorities]float64{Move: 0.05, Analysis: 1}

// An account is one caller's searches, and what they have lately cost.
type account struct {
	// searches are in the order in which they get the caller's cores: by priority, then by arrival.
	searches []*Slot
	// cores is how many of them run, from the first on.
	cores int
	// spent is in seconds, at the prices above.
	spent float64
}

func (a *account) add(slot *Slot) {
	place := len(a.searches)
	if slot.priority == Move {
		place = len(a.withPriority(Move))
	}
	a.searches = slices.Insert(a.searches, place, slot)
}

func (a *account) withPriority(priority Priority) []*Slot {
	moves := 0
	for moves < len(a.searches) && a.searches[moves].priority == Move {
		moves++
	}
	if priority == Move {
		return a.searches[:moves]
	}
	return a.searches[moves:]
}

// cost is the price of running the caller's first few searches for a time.
func (a *account) cost(searches int, period time.Duration) (cost float64) {
	for _, slot := range a.searches[:searches] {
		cost += prices[slot.priority] * period.Seconds()
	}
	return cost
}

// charge brings the accounts up to now. It must come before any change to their searches.
func (p *Pool) charge() {
	now := time.Now()
	elapsed := now.Sub(p.charged)
	p.charged = now
	remembered := math.Exp2(-elapsed.Seconds() / halfLife.Seconds())
	for name, a := range p.accounts {
		// A search that ran unopposed was not charged turn by turn. One half-life stands for all of it.
		a.spent = a.spent*remembered + a.cost(a.cores, min(elapsed, halfLife))
		if len(a.searches) == 0 && a.spent < turn.Seconds() {
			delete(p.accounts, name)
		}
	}
}

// share deals the cores for the next turn.
func (p *Pool) share() {
	busy := 0
	contested := p.searches() > p.cores
	for _, a := range p.accounts {
		if a.cores = len(a.searches); a.cores > 0 {
			busy++
		}
		if contested {
			a.cores = 0
		}
	}
	if contested {
		for range p.cores {
			p.mostDeserving().cores++
		}
	}
	for _, a := range p.accounts {
		for i, slot := range a.searches {
			slot.started = slot.started || i < a.cores
			slot.setRunning(i < a.cores)
		}
	}
	if contested && busy > 1 && p.nextTurn == nil {
		p.nextTurn = time.AfterFunc(turn, p.endTurn)
	}
}

// mostDeserving returns the caller who, given one more core for this turn, would have spent least.
func (p *Pool) mostDeserving() (best *account) {
	least := math.Inf(1)
	for _, a := range p.accounts {
		if a.cores == len(a.searches) {
			continue
		}
		if spent := a.spent + a.cost(a.cores+1, turn); spent < least {
			best, least = a, spent
		}
	}
	return best
}

func (p *Pool) endTurn() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.nextTurn = nil
	p.charge()
	p.share()
}
