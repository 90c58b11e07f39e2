#!/usr/bin/env bash
# Times reading 10,000 agents from a language, against the tick that moves them.
#
# Usage: read_agents.sh python|csharp [LIBRARY]
#
# The library is by default the one that `./dev test` leaves in build/release.
set -euo pipefail
# shellcheck source=packaging/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../packaging/tools.sh"
readonly library=${2:-$root/build/release/nav/bindings/c/libflownav_c.so}
[[ -f $library ]] || fail "there is no $library. Run ./dev test first."

case ${1:-} in
  python)
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    wheel=$(python3 -B "$root/nav/bindings/python/build_backend.py" "$library" "$folder")
    python3 -m zipfile --extract "$wheel" "$folder"
    PYTHONPATH=$folder python3 "$root/bench/read_agents.py"
    ;;
  csharp) bash "$root/tests/nav/bindings/csharp/run.sh" read_agents "$library" ;;
  *) fail "read_agents.sh takes python or csharp" ;;
esac
