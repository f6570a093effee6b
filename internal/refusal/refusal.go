// Package refusal is the vocabulary in which Parlor says no. An Error is safe to show to the
// caller; any other error is internal, and its text stays in the log.
package refusal

import (
	"errors"
	"fmt"
	"time"
)

// Kind is the class of a refusal. Each has one gRPC code.
type Kind int

const (
	// KindInvalid is a request that is wrong whatever the state of the system.
	KindInvalid Kind = iota + 1
	// KindNotNow is a request that the present state forbids, such as a move out of turn.
	KindNotNow
	// KindNotFound is something absent, or hidden from the caller.
	KindNotFound
	// KindUnauthenticated is a missing or bad token.
	KindUnauthenticated
	// KindForbidden is a known caller without the right.
	KindForbidden
	// KindStale is a write that lost a race.
	KindStale
	// KindLimit is a request beyond a rate, a quota or the capacity.
	KindLimit
	// KindTimeout is a search that found no answer within its time limit.
	KindTimeout
	// KindUnavailable is a dependency that is away; the same request may succeed later.
	KindUnavailable
)

// ReasonOverloaded is the one KindLimit refusal that is about a replica and not about the caller, so
// that the call is worth repeating elsewhere at once.
const ReasonOverloaded = "OVERLOADED"

// Error is a refusal. Reason is a stable UPPER_SNAKE name for programs, and Message a sentence
// for people that names the cause.
type Error struct {
	Kind    Kind
	Reason  string
	Message string
	// RetryAfter is how long to wait before trying again, or zero if waiting is not known to help.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }

// After returns a copy of e that tells the caller when to try again.
func (e *Error) After(wait time.Duration) *Error {
	later := *e
	later.RetryAfter = wait
	return &later
}

// Within begins a refusal's sentence with the place that it is about, such as a line of a file. It
// returns any other error as it is.
func Within(err error, format string, args ...any) error {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	placed := *e
	placed.Message = fmt.Sprintf(format, args...) + ": " + e.Message
	return &placed
}

// Reason returns the reason of the refusal in err's chain, or "" if there is none.
func Reason(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Reason
	}
	return ""
}

func newError(kind Kind, reason, format string, args ...any) *Error {
	return &Error{Kind: kind, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Invalid returns a refusal of KindInvalid.
func Invalid(reason, format string, args ...any) *Error {
	return newError(KindInvalid, reason, format, args...)
}

// NotNow returns a refusal of KindNotNow.
func NotNow(reason, format string, args ...any) *Error {
	return newError(KindNotNow, reason, format, args...)
}

// NotFound returns a refusal of KindNotFound.
func NotFound(reason, format string, args ...any) *Error {
	return newError(KindNotFound, reason, format, args...)
}

// Unauthenticated returns a refusal of KindUnauthenticated.
func Unauthenticated(reason, format string, args ...any) *Error {
	return newError(KindUnauthenticated, reason, format, args...)
}

// Forbidden returns a refusal of KindForbidden.
func Forbidden(reason, format string, args ...any) *Error {
	return newError(KindForbidden, reason, format, args...)
}

// Stale returns a refusal of KindStale.
func Stale(reason, format string, args ...any) *Error {
	return newError(KindStale, reason, format, args...)
}

// Limit returns a refusal of KindLimit.
func Limit(reason, format string, args ...any) *Error {
	return newError(KindLimit, reason, format, args...)
}

// Timeout returns a refusal of KindTimeout.
func Timeout(reason, format string, args ...any) *Error {
	return newError(KindTimeout, reason, format, args...)
}

// Unavailable returns a refusal of KindUnavailable.
func Unavailable(reason, format string, args ...any) *Error {
	return newError(KindUnavailable, reason, format, args...)
}
