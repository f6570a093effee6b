package rpc

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"buf.build/go/protovalidate"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// maxViolations keeps the refusal of a large, wholly wrong batch short.
const maxViolations = 5

// invalidFields is a request that breaks the rules written in its proto.
type invalidFields struct {
	reason     string
	violations []*errdetails.BadRequest_FieldViolation
}

func invalidField(path, problem string) error {
	return &invalidFields{"INVALID_FIELD", []*errdetails.BadRequest_FieldViolation{{Field: path, Description: problem}}}
}

// IsInvalidField reports whether err is the refusal of a field that breaks its proto's rules.
func IsInvalidField(err error) bool {
	_, ok := errors.AsType[*invalidFields](err)
	return ok
}

func (e *invalidFields) Error() string {
	sentences := make([]string, len(e.violations))
	for i, violation := range e.violations {
		sentences[i] = strings.TrimSpace(violation.GetField() + " " + violation.GetDescription())
	}
	return strings.Join(sentences, "; ")
}

func (e *invalidFields) detail() *errdetails.BadRequest {
	return &errdetails.BadRequest{FieldViolations: e.violations}
}

func validateUnary(ctx context.Context, request any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	if err := validate(request.(proto.Message)); err != nil {
		return nil, err
	}
	return next(ctx, request)
}

func validate(request proto.Message) error {
	if path, problem := findImpossibleValue(request.ProtoReflect()); problem != "" {
		return invalidField(strings.TrimPrefix(path, "."), problem)
	}
	err := protovalidate.Validate(request)
	broken, ok := errors.AsType[*protovalidate.ValidationError](err)
	if !ok {
		return err
	}
	invalid := &invalidFields{reason: "INVALID_FIELD"}
	if broken.Violations[0].Proto.GetRuleId() == "required" {
		invalid.reason = "MISSING_FIELD"
	}
	for _, violation := range broken.Violations[:min(len(broken.Violations), maxViolations)] {
		invalid.violations = append(invalid.violations, &errdetails.BadRequest_FieldViolation{
			Field:       truncate(protovalidate.FieldPathString(violation.Proto.GetField())),
			Description: describe(violation),
		})
	}
	return invalid
}

// describe words a violation to follow its field's name, and adds the number that was sent.
func describe(violation *protovalidate.Violation) string {
	description := strings.TrimPrefix(violation.Proto.GetMessage(), "value ")
	switch sent := violation.FieldValue.Interface().(type) {
	case int32, int64, uint32, uint64, float32, float64:
		return fmt.Sprintf("%s, but is %v", description, sent)
	case protoreflect.List:
		if strings.HasSuffix(violation.Proto.GetRuleId(), "_items") {
			return fmt.Sprintf("%s, but has %d", description, sent.Len())
		}
	}
	return description
}
