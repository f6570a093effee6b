#!/bin/bash
# Makes images that stand in for the official postgres and golang where no registry can be reached:
# parlor-standin-postgres and parlor-standin-golang, or only those named. It needs root and
# debootstrap, and keeps an image that is up to date.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
cd "$here/../../.."
cache=${XDG_CACHE_HOME:-$HOME/.cache}/parlor-standins
mkdir -p "$cache"
exec 9>"$cache/lock"
flock 9
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
layer=$scratch/layer.tar

fingerprint() { sha256sum | cut -c1-16; }
is_current() { [ "$(docker image inspect --format '{{.Config.Labels.fingerprint}}' "$1" 2>/dev/null)" = "$2" ]; }

# make_image TAG FINGERPRINT: makes an image of the layer and of the Dockerfile lines on stdin.
make_image() {
  docker import "$layer" "$1-files" # BuildKit would take a bare id for a name to pull
  { echo "FROM $1-files"; cat; } | docker build --quiet --tag "$1" --label "fingerprint=$2" -
  docker rmi --no-prune "$1-files"
}

start_from_debian() {
  if [ ! -f "$cache/debian.tar" ]; then
    local root=$scratch/debian
    debootstrap --variant=minbase --include=ca-certificates,gosu,postgresql-15 bookworm "$root" >"$cache/debootstrap.log" ||
      { tail "$cache/debootstrap.log"; exit 1; }
    rm -rf "$root"/var/{cache/apt,lib/apt/lists,lib/postgresql/15} "$root"/etc/postgresql/15 "$root"/usr/share/{doc,locale,man,perl}
    mkdir "$root/docker-entrypoint-initdb.d"
    tar -C "$root" --one-file-system -cf "$cache/debian.draft" .
    mv "$cache/debian.draft" "$cache/debian.tar"
  fi
  cp "$cache/debian.tar" "$layer"
}

make_postgres() {
  local wanted
  wanted=$(cat "$here/docker-entrypoint.sh" "$here/make.sh" | fingerprint)
  is_current parlor-standin-postgres "$wanted" && return
  start_from_debian
  tar -C "$here" --transform 's,^,usr/local/bin/,' --mode=755 -rf "$layer" docker-entrypoint.sh
  make_image parlor-standin-postgres "$wanted" <<'END'
RUN /usr/sbin/groupmod --non-unique --gid 999 postgres && /usr/sbin/usermod --non-unique --uid 999 postgres
ENV PATH=/usr/lib/postgresql/15/bin:/usr/local/bin:/usr/sbin:/usr/bin PGDATA=/var/lib/postgresql/data LANG=C.UTF-8
VOLUME /var/lib/postgresql/data
STOPSIGNAL SIGINT
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["postgres"]
END
}

# As the Dockerfile compiles. With -trimpath, what was compiled here is found again in a container.
export GOWORK=off CGO_ENABLED=0
shopt -s extglob
programs=(./cmd/parlor ./cmd/parlor-!(dev))
packages() { go list -trimpath -deps "$@" "${programs[@]}"; }

# add_files FROM TO: adds the files named on stdin, which are under the folder FROM, under TO.
add_files() { sed -n "s,^$1/,,p" | sort -u | tar -C "$1" --no-recursion --transform "s,^,$2/,S" -T - -rf "$layer"; }

# Of each module, its archive and only the sources that get compiled: most of SQLite is for other platforms.
module_files() {
  go mod download -json | sed -n 's/.*"\(Dir\|Info\)": "\(.*\)",/\2/p; s/.*"Zip": "\(.*\)",/\1\n\1hash/p'
  find "$(go env GOMODCACHE)/cache/download" -name '*.mod'
  source_files
}

source_files() {
  local each='{{$.Dir}}/{{.}}{{"\n"}}{{end}}'
  packages -f "{{range .GoFiles}}$each{{range .SFiles}}$each{{range .HFiles}}$each{{range .EmbedFiles}}$each"
}

# The build cache keeps a package in OUTPUT-d, and finds it through a file ACTION-a that names OUTPUT.
compiled_files() {
  packages -export -f '{{.Export}}' | tee "$scratch/outputs"
  sed -n 's,.*/\(.*\)-d$,\1,p' "$scratch/outputs" | grep -rlF -f - --include='*-a' "$(go env GOCACHE)"
}

# The Go of this machine. Unlike the official image it needs no network, because it has Parlor's
# dependencies, and it has them compiled, which saves minutes on every build.
make_golang() {
  local wanted
  wanted=$({ go version; cat go.mod "$here/make.sh"; packages -f '{{if not (and .Module .Module.Main)}}{{.ImportPath}}{{end}}' | sort; } | fingerprint)
  is_current parlor-standin-golang "$wanted" && return
  start_from_debian
  tar -C "$(go env GOROOT)" --exclude=./{api,doc,misc,test,src/cmd} --exclude=testdata --exclude='*_test.go' \
    --transform 's,^\.,usr/local/go,S' -rf "$layer" .
  module_files | add_files "$(go env GOMODCACHE)" go/pkg/mod
  compiled_files | add_files "$(go env GOCACHE)" root/.cache/go-build
  make_image parlor-standin-golang "$wanted" <<'END'
ENV PATH=/go/bin:/usr/local/go/bin:/usr/local/bin:/usr/sbin:/usr/bin GOPATH=/go GOTOOLCHAIN=local GOPROXY=off
END
}

[ $# -gt 0 ] || set -- postgres golang
for image; do "make_$image"; done
