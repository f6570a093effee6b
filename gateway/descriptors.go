package gateway

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
)

// descriptorSet returns every proto of Parlor's that is in this program, and those that describe a
// refusal. Each file comes after the files that it imports, as protoc writes them.
func descriptorSet() ([]byte, error) {
	wanted := make(map[string]protoreflect.FileDescriptor)
	refusals := []protoreflect.FileDescriptor{statuspb.File_google_rpc_status_proto, errdetails.File_google_rpc_error_details_proto}
	for file := range protoregistry.GlobalFiles.RangeFiles {
		if strings.HasPrefix(file.Path(), "parlor/") || slices.Contains(refusals, file) {
			wanted[file.Path()] = file
		}
	}
	var (
		set   descriptorpb.FileDescriptorSet
		added = make(map[string]bool)
		add   func(protoreflect.FileDescriptor)
	)
	add = func(file protoreflect.FileDescriptor) {
		if added[file.Path()] {
			return
		}
		added[file.Path()] = true
		for i := range file.Imports().Len() {
			add(file.Imports().Get(i).FileDescriptor)
		}
		set.File = append(set.File, protodesc.ToFileDescriptorProto(file))
	}
	for _, path := range slices.Sorted(maps.Keys(wanted)) {
		add(wanted[path])
	}
	return proto.MarshalOptions{Deterministic: true}.Marshal(&set)
}
