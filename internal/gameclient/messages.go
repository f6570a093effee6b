package gameclient

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// Path returns the name by which gRPC calls a method.
func Path(method protoreflect.MethodDescriptor) string {
	return "/" + string(method.Parent().FullName()) + "/" + string(method.Name())
}

// Blank returns an empty message of a generated type.
func Blank(descriptor protoreflect.MessageDescriptor) proto.Message {
	kind, err := protoregistry.GlobalTypes.FindMessageByName(descriptor.FullName())
	if err != nil {
		panic(err) // the descriptor came from generated code, which registers its types
	}
	return kind.New().Interface()
}

// Set sets a field of a message to a value that protoreflect.ValueOf takes.
func Set(message proto.Message, name protoreflect.Name, value any) {
	m := message.ProtoReflect()
	m.Set(m.Descriptor().Fields().ByName(name), protoreflect.ValueOf(value))
}

func get(message proto.Message, name protoreflect.Name) protoreflect.Value {
	m := message.ProtoReflect()
	return m.Get(m.Descriptor().Fields().ByName(name))
}

// ViewOf returns the game in a call's reply, or the call's error.
func ViewOf(reply proto.Message, err error) (View, error) {
	if err != nil {
		return nil, err
	}
	return get(reply, "game").Message().Interface().(View), nil
}

func newRequest(method protoreflect.MethodDescriptor, fields proto.Message, id, requestID string) proto.Message {
	request := Blank(method.Input())
	if fields != nil {
		proto.Merge(request, fields)
	}
	for name, value := range map[protoreflect.Name]string{"id": id, "request_id": requestID} {
		if value != "" {
			Set(request, name, value)
		}
	}
	return request
}
