package periodic

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestASleepEndsWithItsTimeItsAlarmOrItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		start, alarm := time.Now(), NewAlarm()
		assert.True(t, Sleep(ctx, time.Second))
		alarm.Ring()
		assert.True(t, alarm.Sleep(ctx, time.Hour))
		assert.Equal(t, time.Second, time.Since(start))
		assert.False(t, alarm.Sleep(ctx, time.Hour))
		assert.Equal(t, time.Minute, time.Since(start))
	})
}
