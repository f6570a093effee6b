package players

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/peer"

	"github.com/parlor/parlor/internal/ratelimit"
	"github.com/parlor/parlor/internal/refusal"
)

func TestAnIPv6SubscribersAddressesShareOneLimitOnGuesses(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		s.guesses = ratelimit.New[netip.Prefix](1, time.Hour, 1)
		guessFrom := func(address string) string {
			ctx := peer.NewContext(t.Context(), &peer.Peer{Addr: &net.TCPAddr{IP: net.ParseIP(address)}})
			_, err := s.redeem(ctx, linkCode, "00000-00000")
			return refusal.Reason(err)
		}
		assert.Equal(t, "CODE_NOT_FOUND", guessFrom("2001:db8:0:1::1"))
		assert.Equal(t, "TOO_MANY_ATTEMPTS", guessFrom("2001:db8:0:1::2"))
		assert.Equal(t, "CODE_NOT_FOUND", guessFrom("2001:db8:0:2::1"))
	})
}
