package client

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"google.golang.org/grpc/balancer"
	"google.golang.org/grpc/balancer/base"
)

// This is gRPC's least-request policy with two changes: a retry avoids the replicas that the call has
// tried (one that refuses quickly looks the least busy), and an idle watch does not count as load.
const balancerName = "parlor_least_busy"

func init() { balancer.Register(leastBusy{}) }

type leastBusy struct{}

func (leastBusy) Name() string { return balancerName }

func (leastBusy) Build(conn balancer.ClientConn, opts balancer.BuildOptions) balancer.Balancer {
	return base.NewBalancerBuilder(balancerName, &replicaSet{}, base.Config{}).Build(conn, opts)
}

type replica struct {
	conn           balancer.SubConn
	calls, streams atomic.Int64
}

// replicaSet carries each replica's load from one picker to the next.
type replicaSet struct {
	ready map[balancer.SubConn]*replica
}

func (s *replicaSet) Build(info base.PickerBuildInfo) balancer.Picker {
	var replicas picker
	ready := make(map[balancer.SubConn]*replica)
	for conn := range info.ReadySCs {
		r := s.ready[conn]
		if r == nil {
			r = &replica{conn: conn}
		}
		ready[conn] = r
		replicas = append(replicas, r)
	}
	s.ready = ready
	return replicas
}

// attempts is what the picker remembers of one call. gRPC makes a call's attempts one at a time.
type attempts struct {
	isStream bool
	tried    []*replica
}

type attemptsKey struct{}

func withAttempts(ctx context.Context, isStream bool) context.Context {
	return context.WithValue(ctx, attemptsKey{}, &attempts{isStream: isStream})
}

func (a *attempts) load(r *replica) *atomic.Int64 {
	if a.isStream {
		return &r.streams
	}
	return &r.calls
}

type picker []*replica

func (p picker) Pick(info balancer.PickInfo) (balancer.PickResult, error) {
	if len(p) == 0 {
		return balancer.PickResult{}, balancer.ErrNoSubConnAvailable
	}
	call, ok := info.Ctx.Value(attemptsKey{}).(*attempts)
	if !ok {
		call = &attempts{}
	}
	chosen := p.leastBusyUntried(call)
	if chosen == nil {
		call.tried = nil
		chosen = p.leastBusyUntried(call)
	}
	call.tried = append(call.tried, chosen)

	load := call.load(chosen)
	load.Add(1)
	return balancer.PickResult{SubConn: chosen.conn, Done: func(balancer.DoneInfo) { load.Add(-1) }}, nil
}

// leastBusyUntried starts at a random replica, so that ties do not all fall to one.
func (p picker) leastBusyUntried(call *attempts) *replica {
	var best *replica
	start := rand.IntN(len(p))
	for i := range p {
		r := p[(start+i)%len(p)]
		if slices.Contains(call.tried, r) {
			continue
		}
		if best == nil || call.load(r).Load() < call.load(best).Load() {
			best = r
		}
	}
	return best
}
