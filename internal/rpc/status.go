package rpc

import (
	"context"
	"errors"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/protoadapt"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/refusal"
)

const errorDomain = "parlor"

var codeOfKind = map[refusal.Kind]codes.Code{
	refusal.KindInvalid:         codes.InvalidArgument,
	refusal.KindNotNow:          codes.FailedPrecondition,
	refusal.KindNotFound:        codes.NotFound,
	refusal.KindUnauthenticated: codes.Unauthenticated,
	refusal.KindForbidden:       codes.PermissionDenied,
	refusal.KindStale:           codes.Aborted,
	refusal.KindLimit:           codes.ResourceExhausted,
	refusal.KindTimeout:         codes.DeadlineExceeded,
	refusal.KindUnavailable:     codes.Unavailable,
}

// Status is the one translation of an error into what a caller sees; it also gives the status of an
// item in a batch. It shows a refusal whole, whether made here or received from another service, and
// nothing of any other error.
func Status(err error) *status.Status {
	if err == nil {
		return status.New(codes.OK, "")
	}
	if invalid, ok := errors.AsType[*invalidFields](err); ok {
		return newStatus(codes.InvalidArgument, invalid.reason, invalid.Error(), invalid.detail())
	}
	err = FromStatus(err)
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		var details []protoadapt.MessageV1
		if refused.RetryAfter > 0 {
			details = append(details, &errdetails.RetryInfo{RetryDelay: durationpb.New(refused.RetryAfter)})
		}
		return newStatus(codeOfKind[refused.Kind], refused.Reason, refused.Message, details...)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return newStatus(codes.Canceled, "CANCELLED", "the call was cancelled")
	case errors.Is(err, context.DeadlineExceeded):
		return newStatus(codes.DeadlineExceeded, "DEADLINE_EXCEEDED", "the call's deadline passed")
	default:
		return newStatus(codes.Internal, "INTERNAL", "the server failed")
	}
}

func newStatus(code codes.Code, reason, message string, details ...protoadapt.MessageV1) *status.Status {
	plain := status.New(code, truncate(message))
	info := &errdetails.ErrorInfo{Reason: reason, Domain: errorDomain}
	detailed, err := plain.WithDetails(append([]protoadapt.MessageV1{info}, details...)...)
	if err != nil {
		return plain
	}
	return detailed
}

// truncate makes a message that quotes the caller's input fit a trailer, as valid UTF-8.
func truncate(message string) string {
	const limit = 1000
	characters := []rune(message)
	if len(characters) > limit {
		return string(characters[:limit]) + "…"
	}
	return string(characters)
}

// FromStatus turns the error of a call to another service back into a refusal, or into a context's
// error. A service that cannot be reached is a refusal of KindUnavailable. Other errors pass unchanged.
func FromStatus(err error) error {
	if _, ok := errors.AsType[*refusal.Error](err); ok {
		return err
	}
	type statusError interface {
		error
		GRPCStatus() *status.Status
	}
	failed, ok := errors.AsType[statusError](err)
	if !ok {
		return err
	}
	received := failed.GRPCStatus()
	if reason := client.Reason(failed); reason != "" {
		for kind, code := range codeOfKind {
			if code == received.Code() {
				return &refusal.Error{Kind: kind, Reason: reason, Message: received.Message(), RetryAfter: client.RetryAfter(failed)}
			}
		}
	}
	switch received.Code() {
	case codes.Canceled:
		return context.Canceled
	case codes.DeadlineExceeded:
		return context.DeadlineExceeded
	case codes.Unavailable, codes.Unimplemented:
		// The transport's own words name addresses, so they go only to the log.
		return errors.Join(errUnreachable, err)
	default:
		return err
	}
}

var errUnreachable = refusal.Unavailable("SERVICE_UNAVAILABLE", "a service that this call needs cannot be reached; try again shortly")
