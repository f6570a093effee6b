package calendar_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/refusal"
)

func FuzzDay(f *testing.F) {
	for _, seed := range []string{"today", "2024-02-29", "2023-02-29", "2024-1-1", "9999-12-31"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var c calendar.Calendar
		day, err := c.Day(text)
		if err != nil {
			assert.NotEmpty(t, refusal.Reason(err))
			return
		}
		date, err := time.Parse(time.DateOnly, day)
		require.NoError(t, err)
		assert.Equal(t, date.Format(time.DateOnly), day, "a day has one spelling, since it is a key")
		assert.WithinRange(t, date, time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC), time.Now())
	})
}
