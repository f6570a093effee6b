package ratelimit

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestABurstIsFollowedByTheRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter := New[string](30, time.Minute, 2)
		assert.Zero(t, limiter.Take("ann"))
		assert.Zero(t, limiter.Take("ann"))
		assert.Equal(t, 2*time.Second, limiter.Take("ann"))
		assert.Zero(t, limiter.Take("bo"), "each key has its own bucket")

		time.Sleep(time.Second)
		assert.Equal(t, time.Second, limiter.Take("ann"), "a refusal costs nothing")
		time.Sleep(time.Second)
		assert.Zero(t, limiter.Take("ann"))
	})
}

func TestZeroIsNoLimit(t *testing.T) {
	limiter := New[string](0, time.Second, 0)
	for range 100 {
		assert.Zero(t, limiter.Take("ann"))
	}
}
