// Package ratelimit keeps a token bucket for each of many callers, in bounded memory.
package ratelimit

import (
	"net/netip"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"
)

// mostCallers bounds the memory. Beyond it the quietest callers are forgotten, and start afresh.
const mostCallers = 100_000

// A Limiter holds each key to a rate. A nil Limiter allows everything.
type Limiter[K comparable] struct {
	rate    rate.Limit
	burst   int
	buckets *otter.Cache[K, *rate.Limiter]
}

// New returns a limiter of count events each period, of which up to burst may come at once. It
// returns nil if count is zero.
func New[K comparable](count float64, period time.Duration, burst float64) *Limiter[K] {
	if count <= 0 {
		return nil
	}
	return &Limiter[K]{
		rate:    rate.Limit(count / period.Seconds()),
		burst:   max(1, int(burst)),
		buckets: otter.Must(&otter.Options[K, *rate.Limiter]{MaximumSize: mostCallers}),
	}
}

// Take counts an event and returns zero, or counts nothing and returns how long the key must wait.
func (l *Limiter[K]) Take(key K) time.Duration {
	if l == nil {
		return 0
	}
	bucket, _ := l.buckets.ComputeIfAbsent(key, func() (*rate.Limiter, bool) {
		return rate.NewLimiter(l.rate, l.burst), false
	})
	now := time.Now()
	if bucket.AllowN(now, 1) {
		return 0
	}
	missing := 1 - bucket.TokensAt(now)
	return max(time.Millisecond, time.Duration(missing/float64(l.rate)*float64(time.Second)))
}

// Network returns what a caller at an address is counted as. One IPv6 subscriber has a whole /64.
func Network(address netip.Addr) netip.Prefix {
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
}
