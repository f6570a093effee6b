package gateway

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/ratelimit"
	"github.com/parlor/parlor/internal/refusal"
)

const (
	createGuest       = "parlor.players.v1.PlayersService.CreateGuest"
	redeemLinkCode    = "parlor.players.v1.PlayersService.RedeemLinkCode"
	redeemRecoveryKey = "parlor.players.v1.PlayersService.RedeemRecoveryKey"
	// guessesPerMinute is how many link codes and recovery keys one address may try.
	guessesPerMinute = 10
)

// addressLimits bound what anyone can do without a token. A call with one is limited by its service,
// which knows the player, and which refuses a false token before doing any work.
type addressLimits struct {
	config                 Config
	calls, guests, guesses *ratelimit.Limiter[netip.Prefix]
}

func newAddressLimits(config Config) *addressLimits {
	limits := &addressLimits{
		config: config,
		calls:  ratelimit.New[netip.Prefix](config.CallsPerSecond, time.Second, 2*config.CallsPerSecond),
		guests: ratelimit.New[netip.Prefix](config.GuestsPerMinute, time.Minute, config.GuestsPerMinute),
	}
	if config.CallsPerSecond > 0 {
		limits.guesses = ratelimit.New[netip.Prefix](guessesPerMinute, time.Minute, guessesPerMinute)
	}
	return limits
}

func (l *addressLimits) admit(r *http.Request, route *route) error {
	switch route.method.FullName() {
	case createGuest:
		if wait := l.guests.Take(l.networkOf(r)); wait > 0 {
			return refusal.Limit("TOO_MANY_GUESTS",
				"this address has reached its limit of %g new guests a minute", l.config.GuestsPerMinute).After(wait)
		}
	case redeemLinkCode, redeemRecoveryKey:
		if wait := l.guesses.Take(l.networkOf(r)); wait > 0 {
			return refusal.Limit("TOO_MANY_ATTEMPTS",
				"this address has reached its limit of %d codes and keys a minute", guessesPerMinute).After(wait)
		}
	default:
		return l.admitCall(r)
	}
	return nil
}

func (l *addressLimits) admitCall(r *http.Request) error {
	if r.Header.Get("Authorization") == "" {
		if wait := l.calls.Take(l.networkOf(r)); wait > 0 {
			return refusal.Limit("RATE_LIMITED",
				"this address has reached its limit of %g calls a second without a token", l.config.CallsPerSecond).After(wait)
		}
	}
	return nil
}

func (l *addressLimits) networkOf(r *http.Request) netip.Prefix {
	return ratelimit.Network(callerAddress(r, l.config.TrustedProxies))
}

// callerAddress follows X-Forwarded-For back from the peer for as long as the hop that wrote an entry
// is trusted. All entries before that point are the caller's to invent.
func callerAddress(r *http.Request, trusted []netip.Prefix) netip.Addr {
	address := parseAddress(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		isTrusted := slices.ContainsFunc(trusted, func(proxies netip.Prefix) bool { return proxies.Contains(address) })
		earlier := parseAddress(strings.TrimSpace(hop))
		if !isTrusted || !earlier.IsValid() {
			break
		}
		address = earlier
	}
	return address
}

func parseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
