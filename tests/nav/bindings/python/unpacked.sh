#!/usr/bin/env bash
# Tests the Python package round the library of an ordinary build.
#
# Usage: unpacked.sh PYTHON LIBRARY GAME_LOOP_OF_C++
set -euo pipefail
python=$1 library=$2 game_loop=$3
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../../../..
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

export PYTHONPATH=$folder PYTHONDONTWRITEBYTECODE=1
wheel=$("$python" "$root/nav/bindings/python/build_backend.py" "$library" "$folder")
"$python" -m zipfile --extract "$wheel" "$folder"

# Debian's NumPy is only for Debian's Python. Without it, its tests skip.
if /usr/bin/python3 -c 'import flownav, numpy' 2>/dev/null; then python=/usr/bin/python3; fi
"$python" -X dev -W error -m unittest discover --start-directory "$here" --pattern '*_test.py'

# -S leaves out the installed packages, NumPy among them.
"$game_loop" >"$folder/expected"
"$python" -S "$root/docs/examples/game_loop.py" | diff "$folder/expected" -
