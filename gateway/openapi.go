package gateway

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/swaggest/swgui/v5emb"
)

var (
	//go:embed parlor.swagger.json
	generatedDocument []byte
	// extraDocument holds what the protos cannot say: the introduction, the headers and the routes that
	// the gateway answers itself.
	//
	//go:embed openapi_extra.json
	extraDocument []byte
)

type object = map[string]any

func (g *Gateway) mountDocs() {
	base := g.config.BasePath
	g.mount("GET /openapi.json", serveBuilt("application/json", func() ([]byte, error) { return openAPIDocument(base) }))
	g.mount("GET /openapi.v3.json", serveBuilt("application/json", func() ([]byte, error) { return openAPI3Document(base) }))
	g.mount("GET /descriptor.binpb", serveBuilt("application/x-protobuf", descriptorSet))
	// The explorer writes links to its own files, and so is given whole paths.
	explorer := v5emb.New("Parlor API", base+"/openapi.json", base+"/docs/")
	g.mounted.Handle("GET "+base+"/docs", explorer)
	g.mounted.Handle("GET "+base+"/docs/", explorer)
}

// serveBuilt serves what build returns, which it calls at the first request.
func serveBuilt(contentType string, build func() ([]byte, error)) http.Handler {
	build = sync.OnceValues(build)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		content, err := build()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", contentType)
		_, _ = w.Write(content)
	})
}

func openAPIDocument(basePath string) ([]byte, error) {
	var document, extra object
	if err := json.Unmarshal(generatedDocument, &document); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(extraDocument, &extra); err != nil {
		return nil, err
	}
	for path := range maps.Values(child(document, "paths")) {
		for operation := range maps.Values(path.(object)) {
			describeEvents(operation.(object))
			describeCSV(document, operation.(object))
		}
	}
	for name, section := range extra {
		if name == "paths" || name == "definitions" {
			maps.Copy(child(document, name), section.(object))
		} else {
			document[name] = section
		}
	}
	if basePath != "" {
		document["basePath"] = basePath
	}
	return json.MarshalIndent(document, "", "  ")
}

// openAPI3Document is the same document as openAPIDocument's, in the newer format.
func openAPI3Document(basePath string) ([]byte, error) {
	text, err := openAPIDocument(basePath)
	if err != nil {
		return nil, err
	}
	var older openapi2.T
	if err := json.Unmarshal(text, &older); err != nil {
		return nil, err
	}
	newer, err := openapi2conv.ToV3(&older)
	if err != nil {
		return nil, err
	}
	newer.AddServer(&openapi3.Server{URL: cmp.Or(basePath, "/")})
	for _, path := range newer.Paths.Map() {
		for _, operation := range path.Operations() {
			// Swagger 2 has one content type for all of a route's replies, but a refusal is always JSON.
			if failure := operation.Responses.Default(); failure != nil {
				refusal := slices.Collect(maps.Values(failure.Value.Content))[0]
				failure.Value.Content = openapi3.Content{"application/json": refusal}
			}
		}
	}
	return json.MarshalIndent(newer, "", "  ")
}

// describeEvents replaces the generator's picture of a stream, lines of {result} or {error}, with ours.
func describeEvents(operation object) {
	success := child(operation, "responses", "200")
	reply := child(success, "schema", "properties", "result")
	if reply == nil {
		return
	}
	operation["produces"] = []string{eventStream}
	success["schema"] = reply
	success["description"] = "Server-Sent Events: each `data:` is one of these. " +
		"A later failure is a last event named `error`, whose data is a google.rpc.Status."
}

// describeCSV says of a reply with a csv field that the field is the whole body.
func describeCSV(document, operation object) {
	success := child(operation, "responses", "200")
	reply, _ := child(success, "schema")["$ref"].(string)
	if child(document, "definitions", strings.TrimPrefix(reply, "#/definitions/"), "properties", "csv") != nil {
		operation["produces"], success["schema"] = []string{"text/csv"}, object{"$ref": "#/definitions/CSV"}
	}
}

// child returns the object at a path of keys, or nil.
func child(parent object, keys ...string) object {
	for _, key := range keys {
		parent, _ = parent[key].(object)
	}
	return parent
}
