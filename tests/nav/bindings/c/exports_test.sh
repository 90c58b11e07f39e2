#!/usr/bin/env bash
# The library exports the functions of its header and nothing else, under a fixed SONAME.
set -euo pipefail
readonly library=$1 header=$2

declared=$(sed -n 's/^FLOWNAV_API .* \(flownav_[a-z0-9_]*\)(.*/\1/p' "$header" | sort)
exported=$(nm -D --defined-only "$library" | awk '{print $3}' | sort)
grep -qx flownav_world_create <<<"$declared"
diff -u --label declared --label exported <(echo "$declared") <(echo "$exported")

readelf -d "$library" | grep -F '(SONAME)' | grep -F '[libflownav_c.so.1]'
