package system

import (
	"github.com/parlor/parlor/internal/deletion"
)

// deployed reports whether a service runs anywhere: in this process, or at an address.
func (p *Process) deployed(api API) bool {
	return p.plan.runs(api) || *p.settings.Addresses[api.Name] != ""
}

// deletions returns a follower of the players service's log, for this process's verifier.
func (p *Process) deletions() (deletion.Follower, error) {
	follower := deletion.Follower{Verifier: p.verifier, Logger: p.log}
	if !p.deployed(playersAPI) {
		return follower, nil
	}
	conn, err := p.dial(playersAPI, true)
	follower.Log, follower.Restrictions = deletion.Remote(conn)
	return follower, err
}

// followDeletions ends deleted players' tokens for a service that has no database to copy the log to.
func (p *Process) followDeletions() error {
	if p.plan.storesData() {
		return nil // another service of this process tells the verifier that they share
	}
	follower, err := p.deletions()
	if err == nil {
		p.runInBackground(follower.Run)
	}
	return err
}
