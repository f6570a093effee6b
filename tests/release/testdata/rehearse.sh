# shellcheck shell=bash
# After this, the programs that the manual's methods name only check their arguments. ROOT is the repository.

# accepts PROGRAM ARGS...: the program knows the command and its flags.
accepts() {
  local word words=() help
  for word; do
    [ "$word" != -- ] || break
    words+=("$word")
  done
  help=$(command "${words[@]}" --help)
  # An unknown command gets the help of the one above it, in which its name does not occur.
  [[ $help == *'Available Commands'* ]] || return 0
  for word; do
    [[ $word != -* ]] || break
    grep -qwF -- "$word" <<<"$help" || { echo "$*: there is no command $word" >&2; return 1; }
  done
}

parlor() { accepts parlor "$@"; }
parlor-dev() { accepts parlor-dev "$@"; }
bin/parlor-dev() { parlor-dev "$@"; }
bin/parlor-connect4-ai() { command parlor-connect4-ai "$@" --help; }
make() { command make --directory "$ROOT" --dry-run "$@"; }

go() {
  case $1 in
    run) accepts "${2##*/}" "${@:3}" ;;
    build) command go build -C "$ROOT" -n "${@:2}" 2>/dev/null ;;
    test) selects_tests "${@:2}" ;;
    *) echo "go $1 cannot be rehearsed" >&2; return 1 ;;
  esac
}

# selects_tests ARGS...: `go test` knows the flags, and the last of -run and -bench matches something.
selects_tests() {
  local word previous='' pattern=.
  for word; do
    case $previous in -run | -bench) pattern=$word ;; esac
    previous=$word
  done
  command go test -C "$ROOT" "$@" -list "$pattern" | grep -E '^(Test|Benchmark)' || { echo "go test $*: no such test" >&2; return 1; }
}
