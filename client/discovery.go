package client

import (
	"context"
	"errors"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc/resolver"
)

// gRPC's own DNS resolver asks again only after a connection has closed, so it never finds a replica
// that was added to healthy ones. This one asks on a timer.
const (
	scheme         = "parlor"
	lookupInterval = 2 * time.Second
	lookupTimeout  = 5 * time.Second
)

type lookupFunc func(ctx context.Context, name string) ([]string, error)

type host struct{ name, port string }

func (h host) String() string { return net.JoinHostPort(h.name, h.port) }

func parseTarget(target string) ([]host, error) {
	var hosts []host
	for address := range strings.SplitSeq(target, ",") {
		name, port, err := net.SplitHostPort(strings.TrimPrefix(strings.TrimSpace(address), "dns:///"))
		if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil || name == "" {
			return nil, errors.New("want host:port, or several joined by commas")
		}
		hosts = append(hosts, host{name, port})
	}
	return hosts, nil
}

// discovery is a resolver.Builder that keeps a connection told of its hosts' addresses.
type discovery struct {
	hosts  []host
	lookup lookupFunc
}

func (d *discovery) Scheme() string { return scheme }

func (d *discovery) Build(_ resolver.Target, conn resolver.ClientConn, _ resolver.BuildOptions) (resolver.Resolver, error) {
	ctx, stop := context.WithCancel(context.Background())
	go d.poll(ctx, conn)
	return poller{stop}, nil
}

func (d *discovery) poll(ctx context.Context, conn resolver.ClientConn) {
	known := make(map[host][]string)
	var told []resolver.Address
	for {
		err := d.refresh(ctx, known)
		addresses := d.addresses(known)
		if !slices.EqualFunc(addresses, told, resolver.Address.Equal) {
			told = addresses
			// An empty list is the only one that the balancer rejects, and is reported below.
			_ = conn.UpdateState(resolver.State{Addresses: addresses})
		}
		if len(addresses) == 0 && err != nil {
			conn.ReportError(err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(lookupInterval):
		}
	}
}

// refresh looks up every host. One keeps its last addresses while the name server fails to answer.
func (d *discovery) refresh(ctx context.Context, known map[host][]string) error {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	var failures []error
	for _, h := range d.hosts {
		ips, err := d.lookup(ctx, h.name)
		if dnsErr, ok := errors.AsType[*net.DNSError](err); err == nil || ok && dnsErr.IsNotFound {
			known[h] = slices.Sorted(slices.Values(ips))
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func (d *discovery) addresses(known map[host][]string) []resolver.Address {
	var addresses []resolver.Address
	for _, h := range d.hosts {
		for _, ip := range known[h] {
			addresses = append(addresses, resolver.Address{Addr: net.JoinHostPort(ip, h.port), ServerName: h.String()})
		}
	}
	return addresses
}

type poller struct{ stop context.CancelFunc }

func (poller) ResolveNow(resolver.ResolveNowOptions) {}
func (p poller) Close()                              { p.stop() }
