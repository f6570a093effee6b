package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func TestGuaranteeDurable(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location store.Location) {
		conn, kill := startChild(t, location)
		m, ann := tableOn(t, conn), guest(t, conn, "Ann")
		acknowledged := make([]*memoryv1.Game, 8)
		for i := range acknowledged {
			acknowledged[i] = m.create(ann, smallDeal(nil))
		}
		// Everyone plays flat out, and the first to reach a move count kills the server under the rest.
		race(len(acknowledged), func(i int) error {
			for n := 0; ; n++ {
				reply, err := m.Flip(ann, &memoryv1.FlipRequest{Id: acknowledged[i].GetId(), Index: &smallMiss[n%2]})
				if err != nil {
					assert.Equal(t, codes.Unavailable, status.Code(err), err)
					return err
				}
				if acknowledged[i] = reply.GetGame(); n == 30 {
					kill()
				}
			}
		})

		conn, _ = startChild(t, location)
		for _, before := range acknowledged {
			after := tableOn(t, conn).get(ann, before.GetId())
			assert.Contains(t, []int32{before.GetVersion(), before.GetVersion() + 1}, after.GetVersion())
			assert.Equal(t, (after.GetVersion()-1)/2, after.GetMoveCount())
		}
	})
}
