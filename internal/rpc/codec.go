package rpc

import (
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// undecodedRequests is gRPC's codec for protobuf, but it hands a request over as bytes. Decoding
// happens outside, because gRPC reports any error of a codec as INTERNAL, a refusal too.
type undecodedRequests struct{ encoding.CodecV2 }

func (undecodedRequests) Unmarshal(data mem.BufferSlice, target any) error {
	*target.(*[]byte) = data.Materialize()
	return nil
}

// decode fills in a request, once it knows that its lists are not too long.
func decode(wire []byte, request proto.Message, options proto.UnmarshalOptions) error {
	if len(wire) > toleratedItems { // an item takes at least a byte
		if err := new(ListCheck).countEncoded(wire, request.ProtoReflect().Descriptor(), ""); err != nil {
			return err
		}
	}
	if err := options.Unmarshal(wire, request); err != nil {
		return status.Errorf(codes.Internal, "grpc: failed to unmarshal the received message: %v", err)
	}
	return nil
}
