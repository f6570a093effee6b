# Running Parlor needs only Go. These are the steps for working on it; .ci/run calls the same ones.

# Where the pinned tools are built. Point it at a shared folder to build them once for many clones.
TOOLS ?= $(CURDIR)/bin/tools
export PATH := $(TOOLS):$(PATH)

PLUGINS := $(addprefix $(TOOLS)/,protoc-gen-go protoc-gen-go-grpc protoc-gen-grpc-gateway protoc-gen-openapiv2 protoimports)
BUILD_TOOLS = CGO_ENABLED=0 GOWORK=off go build -C tools/$(1) -o $(TOOLS)/ tool

.PHONY: generate

generate: third_party | $(TOOLS)/buf $(PLUGINS) ## Regenerate Go, gRPC, gateway and OpenAPI from the protos
	$(TOOLS)/buf format --write proto
	$(TOOLS)/buf generate

third_party: tools/proto/go.mod | $(TOOLS)/protoimports
	$(TOOLS)/protoimports $@
	@touch $@

$(TOOLS)/buf:
	$(call BUILD_TOOLS,buf)
$(TOOLS)/golangci-lint:
	$(call BUILD_TOOLS,lint)
$(PLUGINS):
	$(call BUILD_TOOLS,proto)
