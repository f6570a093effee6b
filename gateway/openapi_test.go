package gateway

import (
	"net/http"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
)

func TestOpenAPI3IsValidAndHasEveryRoute(t *testing.T) {
	f := start(t, Config{BasePath: "/games"})
	document, err := openapi3.NewLoader().LoadFromData([]byte(f.do("GET /games/openapi.v3.json", "").body))
	require.NoError(t, err)
	require.NoError(t, document.Validate(t.Context()))
	assert.Equal(t, "/games", document.Servers[0].URL)
	for _, route := range f.gateway.routes {
		wanted := "application/json"
		if route.method.IsStreamingServer() {
			wanted = "text/event-stream"
		} else if route.method.Output().Fields().ByName("csv") != nil {
			wanted = "text/csv"
		}
		operation := document.Paths.Value(route.template).GetOperation(route.verb)
		assert.Contains(t, operation.Responses.Status(http.StatusOK).Value.Content, wanted, route)
		assert.Contains(t, operation.Responses.Default().Value.Content, "application/json", route)
		if route.body != "" {
			assert.Contains(t, operation.RequestBody.Value.Content, "application/json", route)
		}
	}
	outcome := document.Components.Schemas["parlor.match.v1.Outcome"].Value
	assert.True(t, outcome.Properties["winnerSeat"].Value.Nullable)
	assert.False(t, outcome.Properties["shareText"].Value.Nullable)
}

func TestTheDescriptorSetNeedsNoOtherFile(t *testing.T) {
	f := start(t, Config{})
	var set descriptorpb.FileDescriptorSet
	require.NoError(t, proto.Unmarshal([]byte(f.do("GET /descriptor.binpb", "").body), &set))
	files, err := protodesc.NewFiles(&set)
	require.NoError(t, err)
	names := []protoreflect.FullName{"google.rpc.Status", "google.rpc.ErrorInfo"}
	for _, route := range f.gateway.routes {
		names = append(names, route.method.FullName())
	}
	for _, name := range names {
		_, err := files.FindDescriptorByName(name)
		assert.NoError(t, err, name)
	}
}
