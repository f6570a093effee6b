#!/bin/bash
# arm64.sh: the work of `make arm64`. It runs the engines' short tests on linux/arm64 under qemu, and
# then holds an arm64 build's seeded games to those of a build for this machine.
set -euo pipefail

qemu=$(command -v qemu-aarch64-static || command -v qemu-aarch64) || {
  echo 'this needs qemu-aarch64-static: install qemu-user-static' >&2
  exit 1
}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
export CGO_ENABLED=0

GOOS=linux GOARCH=arm64 go test -short -vet=off -exec "$qemu" ./internal/engine/...
GOOS=linux GOARCH=arm64 go build -o "$stage/arm64" ./cmd/parlor
go build -o "$stage/native" ./cmd/parlor

# play ENDING MOVES FLAG...: plays one game, which must come to its ending. Clocks are masked.
play() {
  local ending=$1 moves=$2 text
  shift 2
  text=$(tr ' ' '\n' <<<"$moves" | "${parlor[@]}" play "$@" --seed 7 --data "$(mktemp -d -p "$stage")")
  sed -E 's/[0-9]+:[0-9]{2}/m:ss/g' <<<"$text"
  grep -q "$ending" <<<"$text" || { printf '%s\n%s did not end with "%s"\n' "$text" "$1" "$ending" >&2; exit 1; }
}

# The bots here are limited by positions and not by the clock, so an emulator's slowness changes nothing.
transcript() {
  local parlor=("$@")
  play '(the bot) wins' '4 4 4 3 3 2 2 1 1 5 5 6 6 7 7' connect4 --bot hard
  play 'The bot wins' '5043' mastermind --codemaker --bot medium
  play 'The bot wins' 'a1 b1 a2 b2 c1 c2 resign' memory --preset easy --bot medium --bot-first
  play 'Not solved' 'hint hint hint hint resign' sudoku --difficulty expert
  printf '%s\n' - 44444433 226744515337 | "${parlor[@]}" connect4 solve --each-column
  "${parlor[@]}" sudoku generate --seed 7 --count 3 --difficulty diabolical
}

transcript "$stage/native" >"$stage/native.txt"
transcript "$qemu" "$stage/arm64" >"$stage/arm64.txt"
diff "$stage/native.txt" "$stage/arm64.txt"
echo "arm64 gave the same $(wc -l <"$stage/arm64.txt") lines of seeded output"
