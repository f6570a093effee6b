package client

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

const (
	authorizationHeader = "authorization"
	// playerHeader is the binary form of parlor-player, which can carry an id in any script.
	playerHeader = "parlor-player-bin"
)

// AsPlayer makes calls with the returned context act for one of a backend's users. The id is the
// backend's own name for the user.
func AsPlayer(ctx context.Context, id string) context.Context {
	return withHeader(ctx, playerHeader, id)
}

// AsBearer makes calls with the returned context carry this token instead of the connection's.
func AsBearer(ctx context.Context, token string) context.Context {
	return withHeader(ctx, authorizationHeader, "Bearer "+strings.TrimSpace(token))
}

func withHeader(ctx context.Context, name, value string) context.Context {
	headers, ok := metadata.FromOutgoingContext(ctx)
	if !ok {
		headers = metadata.MD{}
	}
	headers.Set(name, value)
	return metadata.NewOutgoingContext(ctx, headers)
}

func (o *options) interceptUnary(
	ctx context.Context, method string, request, reply any,
	conn *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption,
) error {
	ctx, err := o.authorize(ctx)
	if err != nil {
		return err
	}
	err = invoke(withAttempts(ctx, false), method, withRequestID(request), reply, conn, opts...)
	return lastAttempt(err)
}

func (o *options) interceptStream(
	ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn,
	method string, open grpc.Streamer, opts ...grpc.CallOption,
) (grpc.ClientStream, error) {
	ctx, err := o.authorize(ctx)
	if err != nil {
		return nil, err
	}
	stream, err := open(withAttempts(ctx, true), desc, conn, method, opts...)
	return stream, lastAttempt(err)
}

func (o *options) authorize(ctx context.Context) (context.Context, error) {
	if o.token == nil {
		return ctx, nil
	}
	if headers, _ := metadata.FromOutgoingContext(ctx); len(headers[authorizationHeader]) > 0 {
		return ctx, nil
	}
	token, err := o.token(ctx)
	if err != nil {
		return nil, fmt.Errorf("get a token: %w", err)
	}
	if token = strings.TrimSpace(token); token == "" {
		return ctx, nil
	}
	return metadata.AppendToOutgoingContext(ctx, authorizationHeader, "Bearer "+token), nil
}

// withRequestID gives a write that lacks a request id a UUIDv7. It works on a copy, because the
// caller may use its message again for another move.
func withRequestID(request any) any {
	message, ok := request.(proto.Message)
	if !ok {
		return request
	}
	field := message.ProtoReflect().Descriptor().Fields().ByName("request_id")
	if field == nil || field.Kind() != protoreflect.StringKind || message.ProtoReflect().Has(field) {
		return request
	}
	stamped := message.ProtoReflect().New()
	proto.Merge(stamped.Interface(), message)
	stamped.Set(field, protoreflect.ValueOfString(uuid.Must(uuid.NewV7()).String()))
	return stamped.Interface()
}

// lastAttempt strips what gRPC wraps around a status once it has run out of retries.
func lastAttempt(err error) error {
	type statusError interface {
		error
		GRPCStatus() *status.Status
	}
	if last, ok := errors.AsType[statusError](err); ok {
		return last
	}
	return err
}
