package rpc

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/budget"
	"github.com/parlor/parlor/internal/ratelimit"
)

// gRPC does not tell a request's size until it has read it whole. So every request claims room for the
// largest while it arrives, which for most is a few microseconds. One that turns out large then counts
// against a second limit, for as long as its call lasts.
const (
	arrivingBytes = 32 * MaxMessageBytes
	acceptedBytes = 32 * MaxMessageBytes
	// arrivalPatience is short, because small calls wait behind a stalled one too.
	arrivalPatience = 2 * time.Second
	// directReads is how many requests may arrive outside the budget, whose bookkeeping would cost a
	// tenth of the calls a second. Stalled requests can use these up, and cost the others only that.
	directReads = 8
)

// A receiver reads requests within a bound on their memory.
type receiver struct {
	direct   chan struct{} // has an item for each direct read in progress
	arriving *budget.Budget
	accepted *semaphore.Weighted
}

func newReceiver() *receiver {
	return &receiver{make(chan struct{}, directReads), budget.New(arrivingBytes, arrivalPatience), semaphore.NewWeighted(acceptedBytes)}
}

// receiverOptions are what a receiver needs of its server.
func receiverOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.ForceServerCodecV2(undecodedRequests{encoding.GetCodecV2("proto")}),
		// A stream's window is what may be sent before it is read. gRPC would let it grow to 16 MiB.
		grpc.StaticStreamWindowSize(64 << 10),
		grpc.StaticConnWindowSize(16 << 20),
	}
}

// receive waits for room, reads a request, and decodes it. It returns the request's size.
func (r *receiver) receive(ctx context.Context, read func(any) error, request proto.Message, options proto.UnmarshalOptions) (int64, error) {
	select {
	case r.direct <- struct{}{}:
		defer func() { <-r.direct }()
		return readDirectly(read, request, options)
	default:
	}
	// gRPC's read ends only with its call. To give up on it, it is left on a goroutine of its own.
	ended := make(chan error, 2)
	claim, err := r.arriving.Claim(ctx, PeerNetwork(ctx), MaxMessageBytes, func() { ended <- nil })
	if err != nil {
		return 0, err
	}
	defer claim.Release()
	var wire []byte
	go func() { ended <- read(&wire) }()
	err = <-ended
	if err = cmp.Or(claim.Arrived(), err); err != nil {
		return 0, err
	}
	return int64(len(wire)), decode(wire, request, options)
}

func readDirectly(read func(any) error, request proto.Message, options proto.UnmarshalOptions) (int64, error) {
	var wire []byte
	if err := read(&wire); err != nil {
		return 0, err
	}
	return int64(len(wire)), decode(wire, request, options)
}

// accept counts a large request against the second limit, until release is called.
func (r *receiver) accept(size int64) (release func(), err error) {
	switch {
	case size <= budget.SmallRequest:
		return func() {}, nil
	case !r.accepted.TryAcquire(size):
		return func() {}, budget.ErrFull
	}
	return func() { r.accepted.Release(size) }, nil
}

// PeerNetwork returns what limits count a caller as, by the address of the call. Callers without one all count as one.
func PeerNetwork(ctx context.Context) netip.Prefix {
	caller, _ := peer.FromContext(ctx)
	overTCP, _ := cmp.Or(caller, &peer.Peer{}).Addr.(*net.TCPAddr)
	return ratelimit.Network(overTCP.AddrPort().Addr().Unmap())
}

// withReceiver returns a service whose unary calls are read by the server's receiver. An interceptor
// could not do that, since it is handed the request already decoded.
func (s *Server) withReceiver(service grpc.ServiceDesc) *grpc.ServiceDesc {
	service.Methods = slices.Clone(service.Methods)
	for i, method := range service.Methods {
		service.Methods[i].Handler = s.receiveUnary("/"+service.ServiceName+"/"+method.MethodName, method.Handler)
	}
	return &service
}

func (s *Server) receiveUnary(method string, handle grpc.MethodHandler) grpc.MethodHandler {
	return func(service any, ctx context.Context, read func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
		if isHealthOrReflection(method) {
			intercept = nil // a probe needs no credential, and is not counted as a call
		}
		release := func() {}
		defer func() { release() }()
		return handle(service, ctx, func(request any) error {
			start := time.Now()
			size, err := s.receiver.receive(ctx, read, request.(proto.Message), proto.UnmarshalOptions{})
			if err == nil {
				release, err = s.receiver.accept(size)
			}
			if _, isStatus := status.FromError(err); err == nil || isStatus {
				return err
			}
			return s.recordOutcome(withIncomingRequestID(ctx), method, time.Since(start), err)
		}, intercept)
	}
}

// receiveStream is the interceptor that reads and validates a stream's requests, when its handler asks
// for them.
func (s *Server) receiveStream(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, next grpc.StreamHandler) error {
	// A stream of requests, such as an episode, may wait long for the next, and so cannot claim room for it.
	return next(service, receivingStream{stream, s.receiver, info.IsClientStream && !isHealthOrReflection(info.FullMethod)})
}

type receivingStream struct {
	grpc.ServerStream
	receiver *receiver
	mayIdle  bool
}

func (s receivingStream) RecvMsg(message any) (err error) {
	// A stream would keep unknown fields, whose size no rule limits, for as long as it lasts.
	request, options := message.(proto.Message), proto.UnmarshalOptions{DiscardUnknown: true}
	if s.mayIdle {
		_, err = readDirectly(s.ServerStream.RecvMsg, request, options)
	} else {
		_, err = s.receiver.receive(s.Context(), s.ServerStream.RecvMsg, request, options)
	}
	if err != nil {
		return err
	}
	return validate(request)
}
