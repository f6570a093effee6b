#!/bin/bash
# dist.sh FOLDER VERSION OS/ARCH...: the work of `make dist`, which puts buf on the path.
set -euo pipefail

mkdir -p "$1"
out=$(cd "$1" && pwd) version=$2
shift 2
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# The descriptor set holds its imports too, so that callers need no other protos.
buf build proto --as-file-descriptor-set --output "$out/parlor.binpb"
made=(parlor.binpb)

for platform; do
  name=parlor_${version}_${platform/\//_}
  mkdir "$stage/$name"
  cp -R LICENSE README.md docs "$out/parlor.binpb" "$stage/$name"
  CGO_ENABLED=0 GOWORK=off GOOS=${platform%/*} GOARCH=${platform#*/} go build -trimpath -o "$stage/$name/" \
    -ldflags="-s -X $(GOWORK=off go list -m)/cmd/internal/cli.release=$version" ./cmd/parlor
  if [[ $platform = windows/* ]]; then
    archive=$name.zip
    (cd "$stage" && zip -qr "$archive" "$name")
  else
    archive=$name.tar.gz
    tar -C "$stage" --owner=0 --group=0 -czf "$stage/$archive" "$name"
  fi
  mv "$stage/$archive" "$out"
  made+=("$archive")
done

cd "$out"
shasum -a 256 "${made[@]}" | tee SHA256SUMS
