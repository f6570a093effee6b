// Command apitypes prints the REST API's JSON as TypeScript declarations, against which the web client's JSDoc is
// checked. They come from the protos on every check, so a field that the API lacks is a type error.
package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	_ "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	_ "github.com/parlor/parlor/proto/parlor/players/v1" // imports the four games
)

// alwaysSet names the fields of message type that no reply leaves out, which a proto cannot say.
var alwaysSet = []protoreflect.Name{
	"game", "match", "player", "review", "replay", "hint", "guess", "entry", "overall",
	"update_time", "expire_time", "next_day_time",
}

func main() {
	files := map[string]protoreflect.FileDescriptor{}
	protoregistry.GlobalFiles.RangeFiles(func(file protoreflect.FileDescriptor) bool {
		if isOurs(file) {
			files[file.Path()] = file
		}
		return true
	})
	for _, path := range slices.Sorted(maps.Keys(files)) {
		printFile(files[path])
	}
}

func printFile(file protoreflect.FileDescriptor) {
	fmt.Printf("declare namespace %s {\n", namespace(file))
	for i := range file.Enums().Len() {
		enum := file.Enums().Get(i)
		fmt.Printf("  type %s =", enum.Name())
		for j := range enum.Values().Len() {
			fmt.Printf(" | %q", enum.Values().Get(j).Name())
		}
		fmt.Println(";")
	}
	for i := range file.Messages().Len() {
		message := file.Messages().Get(i)
		fmt.Printf("  interface %s {\n", message.Name())
		for j := range message.Fields().Len() {
			fmt.Printf("    %s;\n", property(message.Fields().Get(j)))
		}
		fmt.Println("  }")
	}
	fmt.Println("}")
}

func property(field protoreflect.FieldDescriptor) string {
	switch {
	case field.IsList():
		return field.JSONName() + ": " + typeOf(field) + "[]"
	case field.HasPresence() && !slices.Contains(alwaysSet, field.Name()):
		return field.JSONName() + "?: " + typeOf(field)
	default:
		return field.JSONName() + ": " + typeOf(field)
	}
}

func typeOf(field protoreflect.FieldDescriptor) string {
	switch field.Kind() {
	case protoreflect.BoolKind:
		return "boolean"
	case protoreflect.StringKind, protoreflect.BytesKind, protoreflect.Int64Kind, protoreflect.Uint64Kind:
		return "string"
	case protoreflect.EnumKind:
		return nameOf(field.Enum())
	case protoreflect.MessageKind:
		return nameOf(field.Message())
	default:
		return "number"
	}
}

func nameOf(declared protoreflect.Descriptor) string {
	switch {
	case declared.FullName() == "google.protobuf.Timestamp", declared.FullName() == "google.protobuf.Duration":
		return "string"
	case isOurs(declared.ParentFile()) && declared.Parent() == declared.ParentFile():
		return namespace(declared.ParentFile()) + "." + string(declared.Name())
	default:
		return "unknown"
	}
}

func isOurs(file protoreflect.FileDescriptor) bool {
	return strings.HasPrefix(string(file.Package()), "parlor.")
}

// namespace is the name of the file's Go package: memoryv1 for parlor.memory.v1.
func namespace(file protoreflect.FileDescriptor) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(file.Package()), "parlor."), ".", "")
}
