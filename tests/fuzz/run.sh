#!/usr/bin/env bash
# Usage: run.sh [SECONDS] [TARGET] [LIBFUZZER OPTION]...
#
# Runs each fuzz target, or one, for SECONDS of processor time, however busy the machine is. Build
# the fuzz preset first. The corpus grows in build/fuzz/corpus from run to run, and logs and faulty
# inputs go to build/fuzz/found.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$(cd "$here/../.." && pwd)/build/fuzz
readonly here build seconds=${1:-60}

fail() {
  printf 'fuzz: %s\n' "$*" >&2
  exit 2
}

targets=()
for dictionary in "$here"/dictionaries/*.dict; do targets+=("$(basename "$dictionary" .dict)"); done
[[ $seconds =~ ^[1-9][0-9]*$ ]] || fail "\"$seconds\" is not a number of seconds"
if (($# >= 2)); then
  [[ -f $here/dictionaries/$2.dict ]] || fail "\"$2\" is none of the targets: ${targets[*]}"
  targets=("$2")
fi
[[ -x $build/tests/fuzz/flownav_fuzz ]] || fail "it is not built; use ./dev fuzz"

# Most inputs are written as files, which is quicker in memory. A target that aborts leaves them.
TMPDIR=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
fuzzer=
trap 'rm -rf "$TMPDIR"; [[ -z $fuzzer ]] || kill "$fuzzer"' EXIT
# Noting where memory was allocated takes a tenth of the time. A faulty input, run alone, shows it.
export TMPDIR UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=malloc_context_size=0

# Ends the search when it has had its time, which it keeps in `spent`. libFuzzer's own limit is by
# the clock.
watch_fuzzer() {
  local now
  spent=0
  while now=$(ps -o times= -p "$fuzzer"); do
    spent=$((now))
    if ((spent >= seconds)); then kill -USR1 "$fuzzer" 2>/dev/null || true; fi
    sleep 1
  done
}

status=0
for target in "${targets[@]}"; do
  corpus=$build/corpus/$target
  log=$build/found/$target.log
  mkdir -p "$corpus" "$build/found"
  # With a library this large, the entropic schedule takes several times as long as the inputs do.
  "$build/tests/fuzz/flownav_fuzz" "--target=$target" "--write_seeds=$corpus" \
    "-dict=$here/dictionaries/$target.dict" "-artifact_prefix=$build/found/$target-" \
    -max_len=8192 -timeout=60 -rss_limit_mb=3072 -print_final_stats=1 -print_funcs=0 -entropic=0 \
    -reload=0 "${@:3}" "$corpus" >"$log" 2>&1 &
  fuzzer=$!
  watch_fuzzer
  result="no fault"
  if ! wait "$fuzzer"; then
    result="FAULT, see $log"
    status=1
  fi
  fuzzer=
  runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")
  echo "$target: ${runs:-0} inputs in $spent s of processor time, $result"
done
exit "$status"
