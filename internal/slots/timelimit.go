package slots

import (
	"time"

	"github.com/parlor/parlor/internal/refusal"
)

const (
	// DefaultTime is the search time of a call that names none, and the most without a token.
	DefaultTime = 2 * time.Second
	// MaxTime is the most search time that any call may have.
	MaxTime = time.Minute
)

// TimeLimit returns the search time for a call that asked for requested, which is zero if it did not ask.
func TimeLimit(requested time.Duration, hasToken bool) (time.Duration, error) {
	switch {
	case requested == 0:
		return DefaultTime, nil
	case requested < 0:
		return 0, refusal.Invalid("TIME_LIMIT_OUT_OF_RANGE", "the time limit of %gs is negative", requested.Seconds())
	case requested > MaxTime:
		return 0, refusal.Invalid("TIME_LIMIT_OUT_OF_RANGE",
			"the time limit of %gs is above the most allowed, %gs", requested.Seconds(), MaxTime.Seconds())
	case requested > DefaultTime && !hasToken:
		return 0, refusal.Invalid("TIME_LIMIT_NEEDS_TOKEN",
			"a time limit above %gs needs a token, and this call asked for %gs", DefaultTime.Seconds(), requested.Seconds())
	}
	return requested, nil
}
