#!/usr/bin/env bash
# Usage: compare_platforms.sh PACKAGE...
#
# Installs each package of build/packages outside the checkout, with no network, and compares it
# with the programs of build/release.
#
# A package has a script for this. With the argument `tools` that installs what it needs. With `run`
# it installs the package in the present folder, tests it, and leaves two programs there: game_loop,
# which is the example, and replay, which is as replay.c.
set -euo pipefail
# shellcheck source=packaging/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../packaging/tools.sh"
readonly native=$root/build/release/tests ticks=40

script_of() {
  if [[ $1 == windows ]]; then
    echo "$root/tests/package/windows.sh"
  else
    echo "$root/tests/nav/bindings/$1/installed.sh"
  fi
}

if [[ ${1:-} != --offline ]]; then
  for name in "$@"; do bash "$(script_of "$name")" tools; done
  exec unshare --map-root-user --net bash "${BASH_SOURCE[0]}" --offline "$@"
fi
shift
PATH=$PATH:/usr/sbin ip link set lo up

scratch=$(mktemp -d)
clean_up() {
  # Wine's server writes to its folder for some seconds after the last program.
  if [[ -d $scratch/windows/prefix ]]; then WINEPREFIX=$scratch/windows/prefix wineserver -w; fi
  rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch"

# hash_from PLATFORM PROGRAM [ARGUMENT]...
hash_from() {
  (cd "$1" && "./$2" "${@:3}") | tr -d '\r' | tail -n 1 | grep -Ex 'hash [0-9a-f]{16}' ||
    fail "$1: $2 did not end with a hash"
}

# expect WANTED PLATFORM PROGRAM [ARGUMENT]...
expect() {
  local found
  found=$(hash_from "${@:2}")
  [[ $found == "$1" ]] || fail "$2: ${*:3} gives $found, and C++ gives $1"
}

mkdir native
ln -s "$native/examples/game_loop" "$native/package/replay" native
for name in "$@"; do
  say "Installing and testing the package for $name"
  mkdir "$name"
  (cd "$name" && bash "$(script_of "$name")" run)
done

wanted=$(hash_from native game_loop)
for name in "$@"; do expect "$wanted" "$name" game_loop; done
say "The example ends with $wanted in C++ and in: $*"

# The fixtures have every kind of thing and every version of the format. The battle has crowds.
cp "$root"/tests/nav/state/version*.save .
FLOWNAV_SAVE_BATTLE=battle.save "$native/nav/agents/lockstep_test" --gtest_filter='Golden.*' \
  --gtest_brief=1
for save in *.save; do
  wanted=$(hash_from native replay "../$save" "$save" "$ticks")
  for name in "$@"; do
    expect "$wanted" "$name" replay "../$save" "$save" "$ticks"
    cmp "native/$save" "$name/$save"
  done
done
say "After $ticks ticks from each of $(echo ./*.save), all write the same save"

# Each goes on from where each other one saved, and must end as one game that was never saved.
wanted=$(hash_from native replay ../battle.save unused.save $((2 * ticks)))
for from in native "$@"; do
  for name in native "$@"; do
    expect "$wanted" "$name" replay "../$from/battle.save" unused.save "$ticks"
  done
done
say "A save from any of them plays on to $wanted in every other"
