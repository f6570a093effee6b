#!/bin/bash
# Builds the images that the Kubernetes test runs, all as localhost/parlor-NAME:test, and hands their
# archive to the command in the arguments. As in the compose tests, golang and postgres are stand-ins
# unless PARLOR_OFFICIAL_IMAGES=1.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [ "${PARLOR_OFFICIAL_IMAGES:-}" = 1 ]; then
  postgres=postgres:15.18-bookworm
  docker pull $postgres
else
  tests/compose/standins/make.sh
  postgres=parlor-standin-postgres
  export GOLANG_IMAGE=parlor-standin-golang
fi
docker tag $postgres localhost/parlor-postgres:test
make images REGISTRY=localhost VERSION=test

CGO_ENABLED=0 GOOS=linux go build -trimpath -ldflags=-s -o "$scratch/visitor" ./tests/kube/visitor
chmod 755 "$scratch/visitor"
tar -C "$scratch" -c visitor | docker import - localhost/parlor-visitor:test

docker images --filter 'reference=localhost/parlor-*:test' --format '{{.Repository}}:test' | xargs docker save --output "$scratch/images.tar"
"$@" "$scratch/images.tar"
