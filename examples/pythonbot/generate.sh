#!/bin/sh
# Writes Python for every proto in descriptor.binpb into the current folder. protoc wants the files' names,
# which stand in the set as plain text; protobuf's own are left out, since its library has them.
LC_ALL=C grep -aoE '(parlor|buf/validate|google/api|google/rpc)/[a-z0-9_/]+\.proto' descriptor.binpb | sort -u |
  xargs protoc --descriptor_set_in=descriptor.binpb --python_out=. --pyi_out=. --grpc_out=. \
    --plugin=protoc-gen-grpc="$(command -v grpc_python_plugin)"
