package e2e

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestAGuestLinksADeviceAndRecovers(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		d, ann := deskOn(t, systemtest.REST(sys.URL())), guest(t, sys.Conn, "Ann")
		newCode := func() string { return must(d.CreateLinkCode(ann, &playersv1.CreateLinkCodeRequest{}))(t).GetCode() }
		redeem := func(code string) error {
			return failure(d.RedeemLinkCode(t.Context(), &playersv1.RedeemLinkCodeRequest{Code: code}))
		}
		replaced, code := newCode(), newCode()
		typed := strings.NewReplacer("-", " ", "0", "o", "1", "l").Replace(strings.ToLower(code))
		linked := must(d.RedeemLinkCode(t.Context(), &playersv1.RedeemLinkCodeRequest{Code: typed}))(t)
		phone := client.AsBearer(t.Context(), linked.GetToken())
		assert.Equal(t, ann.id, must(d.GetPlayer(phone, &playersv1.GetPlayerRequest{Id: "me"}))(t).GetPlayer().GetId())
		assertRefused(t, redeem(code), codes.NotFound, "CODE_NOT_FOUND")
		assertRefused(t, redeem(replaced), codes.NotFound, "CODE_NOT_FOUND")
		late := newCode()
		clock.skip(11 * time.Minute)
		assertRefused(t, redeem(late), codes.NotFound, "CODE_NOT_FOUND")

		key := &playersv1.RedeemRecoveryKeyRequest{Key: must(d.CreateRecoveryKey(ann, &playersv1.CreateRecoveryKeyRequest{}))(t).GetKey()}
		clock.skip(auth.GuestLifetime + time.Hour)
		must(d.RedeemRecoveryKey(ann, key))(t) // the expired token is no obstacle
		restored := must(d.RedeemRecoveryKey(t.Context(), key))(t)
		assert.Equal(t, "Ann", restored.GetPlayer().GetDisplayName())
		d.forget(client.AsBearer(t.Context(), restored.GetToken()))
		assertRefused(t, failure(d.RedeemRecoveryKey(t.Context(), key)), codes.NotFound, "CODE_NOT_FOUND")

		user := d.user(backend(t, sys, "site"), "bob", "Bob")
		assertRefused(t, failure(d.CreateLinkCode(user, &playersv1.CreateLinkCodeRequest{})), codes.PermissionDenied, "GUEST_REQUIRED")
	})
}

func TestGuessingCodesIsLimited(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t, func(s *system.Settings) { s.RateLimit = auth.DefaultRate })
	for _, transport := range []conn{systemtest.REST(sys.URL()), sys.Conn} {
		var guessing sync.WaitGroup
		var limited atomic.Int32
		for range 100 {
			guessing.Go(func() {
				err := failure(deskOn(t, transport).RedeemLinkCode(t.Context(), &playersv1.RedeemLinkCodeRequest{Code: "00000-00000"}))
				if client.Reason(err) == "TOO_MANY_ATTEMPTS" {
					limited.Add(1)
				}
			})
		}
		guessing.Wait()
		assert.Positive(t, limited.Load(), "%T", transport)
	}
}
