# Run by `make generate`, which builds the plugins and puts them on the path.
version: v2
inputs:
  - directory: proto
plugins:
  - local: protoc-gen-go
    out: proto
    opt: paths=source_relative
  - local: protoc-gen-go-grpc
    out: proto
    opt: paths=source_relative
  - local: protoc-gen-openapiv2
    out: gateway
    strategy: all
    opt:
      - allow_merge=true
      - merge_file_name=parlor
      - openapi_naming_strategy=fqn
      - proto3_optional_nullable=true
      - preserve_rpc_order=true
      - omit_array_item_type_when_ref_sibling=true
