package gateway

import (
	"io"
	"reflect"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// replyJSON shows zeros and empty lists, so that a client finds every field but the optional ones.
var replyJSON = protojson.MarshalOptions{EmitDefaultValues: true}

// codec is the JSON of the generated handlers.
type codec struct{ runtime.JSONPb }

func newCodec() *codec { return &codec{runtime.JSONPb{MarshalOptions: replyJSON}} }

func (*codec) NewDecoder(body io.Reader) runtime.Decoder {
	return runtime.DecoderFunc(func(target any) error {
		return decodeBody(body, messageOf(target))
	})
}

// messageOf returns the message to fill. For a body that is one field of the request, the generated
// code passes a pointer to that field.
func messageOf(target any) proto.Message {
	if message, ok := target.(proto.Message); ok {
		return message
	}
	field := reflect.ValueOf(target).Elem()
	field.Set(reflect.New(field.Type().Elem()))
	return field.Interface().(proto.Message)
}
