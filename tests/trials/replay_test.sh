#!/usr/bin/env bash
# The scenario that is written for a trial must end on the trial's own hash, and draw its picture.
# Usage: replay_test.sh FLOWNAV_TRIALS FLOWNAV
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

for kind in lone edits group; do
  for number in 0 41 82 123 164 205; do
    name=$folder/$kind-$number-replay
    # Whether the trial passes is not the question here.
    "$1" --kind "$kind" --trial "$number" --out "$folder" >"$name.txt" || (($? == 1))
    played=$(sed -n 's/^It ends on the hash \(.*\)\.$/\1/p' "$name.txt")
    replayed=$("$2" run "$name.jsonl" | sed -n 's/.*"hash":"\([0-9a-f]*\)".*/\1/p' | tail -n 1)
    if [[ -z $played || $played != "$replayed" || ! -s $name.png ]]; then
      echo "$kind $number: the trial ends on '$played', and its scenario on '$replayed'"
      exit 1
    fi
  done
done
