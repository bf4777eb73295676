#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"

source scripts/tools.sh
source scripts/parts.sh
source scripts/checks.sh
source scripts/bench.sh

usage() {
  cat <<TEXT
Usage:
  ./build.sh                  Build everything into dist/.
  ./build.sh PART...          Build only these: ${PARTS[*]}.
  ./build.sh run              Build, and open a browser with the extension on the demo.
  ./build.sh test             Build, and run the checks.
  ./build.sh test CHECK...    Run only these on the last build: ${CHECKS[*]}.
  ./build.sh bench            Build, and print the benchmarks. See docs/speed.md.
      --data DIR              The public data sets, laid out as for \`softpedal train\`.
      --pages DIR             Saved pages with an index.jsonl.
      --browser NAME          Only chromium or firefox.
      --quick                 A tenth of the long runs.

Needs Rust and Node. Other tools are installed into $SOFTPEDAL_CACHE.
TEXT
}

# each PREFIX NAME...: runs PREFIX_NAME for each name, once all the names are known to be right.
each() {
  local prefix=$1 name
  shift
  for name; do
    declare -F "${prefix}_$name" >/dev/null || fail "cannot $prefix \"$name\""$'\n\n'"$(usage)"
  done
  need_basics
  for name; do
    say "$prefix $name"
    "${prefix}_$name"
  done
}

case ${1:-} in
  '') each build "${PARTS[@]}" ;;
  -h | --help | help) usage ;;
  run)
    each build wasm npm extension www
    exec tsx scripts/open.ts
    ;;
  test)
    shift
    if (($# == 0)); then
      need_browsers
      each build wasm npm extension www
      set -- "${CHECKS[@]}"
    fi
    each check "$@"
    ;;
  bench)
    each build wasm npm extension cli
    bench "${@:2}"
    ;;
  *) each build "$@" ;;
esac
