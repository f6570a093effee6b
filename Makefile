# Running Parlor needs only Go. These are the steps for working on it; .ci/run calls the same ones.

# Where the pinned tools are built. Point it at a shared folder to build them once for many clones.
TOOLS ?= $(CURDIR)/bin/tools
export PATH := $(TOOLS):$(PATH)

PLUGINS := $(addprefix $(TOOLS)/,protoc-gen-go protoc-gen-go-grpc protoc-gen-grpc-gateway protoc-gen-openapiv2 protoimports)
BUILD_TOOLS = CGO_ENABLED=0 GOWORK=off go build -C tools/$(1) -o $(TOOLS)/ $(2) tool

.PHONY: help test race lint lint-go lint-proto generate fresh

help: ## List the steps
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

test: ## Run every module's tests
	go test work

race: ## Run the short tests under the race detector
	go test -race -short work

lint: lint-go lint-proto ## Run every linter

# Given `work`, golangci-lint checks nothing and still passes, so the folders are named.
lint-go: | $(TOOLS)/golangci-lint
	go vet work
	$(TOOLS)/golangci-lint run ./... ./tests/... ./examples/...

lint-proto: third_party | $(TOOLS)/buf
	$(TOOLS)/buf lint
	$(TOOLS)/buf format --diff --exit-code proto

generate: third_party | $(TOOLS)/buf $(PLUGINS) ## Regenerate Go, gRPC, gateway and OpenAPI from the protos
	$(TOOLS)/buf format --write proto
	$(TOOLS)/buf generate

fresh: generate ## Fail if the committed generated code is stale
	@test -z "$$(git status --porcelain proto gateway)" || { git status --short proto gateway; echo 'generated code is stale: run make generate and commit' >&2; exit 1; }

third_party: tools/proto/go.mod | $(TOOLS)/protoimports
	$(TOOLS)/protoimports $@
	@touch $@

$(TOOLS)/buf:
	$(call BUILD_TOOLS,buf)
$(TOOLS)/golangci-lint:
	$(call BUILD_TOOLS,lint)
$(PLUGINS):
	$(call BUILD_TOOLS,proto)
