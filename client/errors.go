package client

import (
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/status"
)

// Reason returns the stable name of a refusal, such as "COLUMN_FULL", or "" if err is not one of
// Parlor's, as when no replica could be reached.
func Reason(err error) string {
	return detail[*errdetails.ErrorInfo](err).GetReason()
}

// RetryAfter returns how long the server asked the caller to wait, or zero if it did not ask.
func RetryAfter(err error) time.Duration {
	return detail[*errdetails.RetryInfo](err).GetRetryDelay().AsDuration()
}

func detail[T any](err error) (none T) {
	for _, candidate := range status.Convert(err).Details() {
		if found, ok := candidate.(T); ok {
			return found
		}
	}
	return none
}
