# Running Parlor needs only Go. These are the steps for working on it; .ci/run calls the same ones.

# The last released commit or tag. `make breaking` fails if the protos break what it promised.
BASE_COMMIT = aa53fe88d59c37c5e054341a570449e892c6bc48

# Where the pinned tools are built. Point it at a shared folder to build them once for many clones.
TOOLS ?= $(CURDIR)/bin/tools
export PATH := $(TOOLS):$(PATH)

VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST ?= dist
FAULTS ?= 6
FUZZTIME ?= 2m
# The Python that the system's packages are for.
PYTHON ?= /usr/bin/python3
REGISTRY ?= localhost
PROGRAMS = $(filter-out dev,$(patsubst cmd/parlor-%,%,$(wildcard cmd/parlor-*)))

# How `make kube` gives the cluster an image archive, and a command under which to run its test.
KUBE_LOAD ?= kind load image-archive
KUBE_EXEC ?=
KUBE_DRAIN ?= 35

# These tags hide the tests that are too slow for `go test work`.
SLOW := chart,clients,compose,kube,release

.PHONY: help build test pooler race arm64 fuzz compose chart images push kube release clients screenshots lint vet lint-go lint-proto lint-web lint-python lint-shell breaking generate fresh dist tools

help: ## List the steps
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Compile the product without the workspace, as users' installs do
	GOWORK=off go build ./...

test: ## Run every module's tests
	go test work

pooler: ## Run the PostgreSQL half of the contract tests through PgBouncer
	PARLOR_TEST_POOLER=1 go test ./e2e ./services/players -skip '/^(sqlite|grpc|rest)$$'

# SQLite is translated C, whose pointer arithmetic is slow to check.
race: ## Run the short tests under the race detector
	CGO_ENABLED=1 go test -race -short -gcflags='modernc.org/...=-d=checkptr=0' work

fuzz: ## Fuzz each parser for FUZZTIME; `make test` runs only their seeds
	git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=': ' read -r file _ name; do \
		go test ./$$(dirname $$file) -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) || exit; \
	done

compose: ## Test docker-compose.yml on Docker; FAULTS=200 for a long fault test
	go test -tags compose -count 1 -timeout 2h -v ./tests/compose -faults $(FAULTS)

arm64: ## Run the engines' short tests and a seeded game of each kind on linux/arm64, under qemu
	tools/arm64.sh

chart: | $(TOOLS)/helm ## Lint and render the Helm chart, and test its alert rules
	$(TOOLS)/helm lint --strict deploy/helm/parlor
	promtool test rules tests/chart/alerts_test.yml
	go test -tags chart -count 1 ./tests/chart

images: ## Build REGISTRY/parlor-NAME:VERSION for each service and the gateway
	for program in $(PROGRAMS); do \
		docker build --tag $(REGISTRY)/parlor-$$program:$(VERSION) --build-arg PROGRAM=$$program \
			--target $$([ $$program = players ] && echo players || echo service) \
			$(if $(GOLANG_IMAGE),--build-arg GOLANG_IMAGE=$(GOLANG_IMAGE)) . || exit; \
	done

push: images ## Build the images and push them to REGISTRY
	for program in $(PROGRAMS); do docker push $(REGISTRY)/parlor-$$program:$(VERSION) || exit; done

kube: | $(TOOLS)/helm ## Test the chart on the cluster that KUBECONFIG names; about 20 minutes
	tests/kube/images.sh $(KUBE_LOAD)
	go test -tags kube -count 1 -timeout 1h -v $(if $(KUBE_EXEC),-exec '$(KUBE_EXEC)') ./tests/kube -drain $(KUBE_DRAIN)

release: third_party | $(TOOLS)/buf $(TOOLS)/golangci-lint ## Test the archives, `go install`, and what the last release promised
	TOOLS=$(TOOLS) BASE_COMMIT=$(BASE_COMMIT) go test -tags release -count 1 -timeout 30m -v ./tests/release

clients: | $(TOOLS)/swagger ## Test a Go client generated from each OpenAPI document
	go test -tags clients -count 1 -timeout 30m -v ./tests/clients -run Generated

README_PICTURES := home-desktop-light mastermind-desktop-light connect4-desktop-dark sudoku-hint-desktop-light memory-desktop-dark desk-desktop-light site
screenshots: ## Photograph every page into bin/screenshots, and refresh docs/images
	go test -count 1 ./tests/browser -run 'Scenes|PictureOf' -language en -screenshots $(CURDIR)/bin/screenshots
	cp $(README_PICTURES:%=bin/screenshots/%.webp) docs/images/

lint: vet lint-go lint-proto lint-web lint-python lint-shell breaking fresh ## Run every static check

vet: ## Run go vet
	go vet -tags $(SLOW) work

# Given `work`, golangci-lint checks nothing and still passes, so the folders are named.
lint-go: | $(TOOLS)/golangci-lint ## Run golangci-lint, with the import rules
	$(TOOLS)/golangci-lint run --build-tags $(SLOW) ./... ./tests/... ./examples/...
	for module in asm proto; do (cd tools/$$module && GOWORK=off $(TOOLS)/golangci-lint run ./...) || exit; done

lint-proto: third_party | $(TOOLS)/buf ## Check the protos' style and format
	$(TOOLS)/buf lint
	$(TOOLS)/buf format --diff --exit-code proto

lint-web: | $(TOOLS)/tsgo ## Check the types of the web client's JavaScript
	go run ./gateway/web/internal/apitypes > gateway/web/api.d.ts
	$(TOOLS)/tsgo --project gateway/web

# In a copy, beside the generated code whose types it is checked against.
lint-python: third_party | $(TOOLS)/buf ## Run flake8 and mypy on the Python bot
	copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && cp examples/pythonbot/bot.py examples/pythonbot/setup.cfg "$$copy" && \
	$(TOOLS)/buf build proto --as-file-descriptor-set --exclude-source-info --output "$$copy/descriptor.binpb" && cd "$$copy" && \
	sh $(CURDIR)/examples/pythonbot/generate.sh && $(PYTHON) -m flake8 bot.py && $(PYTHON) -m mypy bot.py

lint-shell: ## Run shellcheck on every script
	git ls-files '*.sh' .ci/run | xargs shellcheck

breaking: third_party | $(TOOLS)/buf ## Fail if the protos break BASE_COMMIT's
	@if ! git cat-file -e $(BASE_COMMIT) 2>/dev/null && ! git cat-file -e HEAD~ 2>/dev/null; then \
		echo 'skipped: this copy has no history to compare with; clone it in full'; exit; \
	fi; \
	base=$$(mktemp -d) && trap 'rm -rf "$$base"' EXIT && \
	git archive --output "$$base/base.tar" $(BASE_COMMIT) buf.yaml proto && tar -xf "$$base/base.tar" -C "$$base" && \
	cp -R third_party "$$base" && $(TOOLS)/buf breaking --against "$$base"

generate: third_party | $(TOOLS)/buf ## Regenerate Go, gRPC and OpenAPI from the protos, and the assembly
	$(TOOLS)/buf format --write proto
	$(TOOLS)/buf generate
	GOWORK=off go generate ./internal/engine/... ./services/...

# In a copy, so that it can run beside the tests.
fresh: third_party | $(TOOLS)/buf ## Fail if the generated code is stale
	@copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && \
	cp -Rp Makefile buf.yaml buf.gen.yaml go.mod go.sum engine gateway internal proto services third_party tools "$$copy" && \
	find "$$copy/proto" -name '*.pb*.go' -delete && $(MAKE) -s -C "$$copy" generate TOOLS=$(TOOLS) && \
	for folder in gateway internal proto services; do \
		diff -rq $$folder "$$copy/$$folder" || { echo 'generated code is stale: run make generate' >&2; exit 1; }; \
	done

dist: third_party | $(TOOLS)/buf ## Build the archives, the descriptor set and their checksums in dist/
	tools/dist.sh '$(DIST)' '$(VERSION)' $(PLATFORMS)

tools: | $(addprefix $(TOOLS)/,protoimports buf golangci-lint tsgo) ## Build the pinned tools; the other steps do so as needed

third_party: tools/proto/go.mod | $(TOOLS)/protoimports
	$(TOOLS)/protoimports $@
	@touch $@

# A tool takes far longer to optimise than to run, so only the linter's analysers are. The standard
# library is left as it is, and so shared with the product's build.
OPTIMISED := std golang.org/x/tools/... honnef.co/go/tools/...
BUILD_TOOLS = CGO_ENABLED=0 GOWORK=off GOGC=400 go build -C tools/$(1) -o $(TOOLS)/ -ldflags=-s \
	-gcflags='all=-N -l -dwarf=false' $(OPTIMISED:%=-gcflags=%=) tool

$(TOOLS)/buf:
	$(call BUILD_TOOLS,buf)
# apidiff comes with it.
$(TOOLS)/golangci-lint:
	$(call BUILD_TOOLS,lint)
$(TOOLS)/helm:
	$(call BUILD_TOOLS,helm)
$(TOOLS)/tsgo:
	$(call BUILD_TOOLS,tsgo)
# oapi-codegen comes with it.
$(TOOLS)/swagger:
	$(call BUILD_TOOLS,clients)
# The plugins of buf.gen.yaml come with it.
$(TOOLS)/protoimports:
	$(call BUILD_TOOLS,proto)
