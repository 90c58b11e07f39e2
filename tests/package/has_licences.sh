#!/usr/bin/env bash
# Usage: has_licences.sh FOLDER [NAME]...
#
# Fails unless FOLDER has the licence of each library inside a native flownav_c, and of each NAME.
set -euo pipefail
for name in absl boost expat fmt hwy nlohmann_json png spdlog zlib zstd "${@:2}"; do
  if [[ ! -s $1/$name.txt ]]; then
    echo "$1 lacks the licence of $name" >&2
    exit 1
  fi
done
