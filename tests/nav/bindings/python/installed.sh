#!/usr/bin/env bash
# Installs the wheel in the present folder, as a user would, and tests it there.
#
# Usage: installed.sh tools | run
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=packaging/libraries.sh
source "$here/../../../../packaging/libraries.sh"

if [[ $1 == tools ]]; then
  install_packages python3-venv python3-numpy mypy git
  exit
fi

export PYTHONDONTWRITEBYTECODE=1
test_in() { "$1/bin/python" -m unittest discover --start-directory "$here" --pattern '*_test.py'; }

say "The wheel, without NumPy and with it"
/usr/bin/python3 -m venv bare
/usr/bin/python3 -m venv --system-site-packages with-numpy
for environment in bare with-numpy; do
  "$environment/bin/pip" install --quiet --no-index "$packages"/flownav-*.whl
  test_in "$environment"
done
licences=$(echo bare/lib/*/site-packages/flownav-*.dist-info/licenses)
cmp "$licences/LICENSE" "$root/LICENSE"
bash "$root/tests/package/has_licences.sh" "$licences"

cp "$root/docs/examples/game_loop.py" "$here/replay.py" .
mypy --strict --cache-dir=/dev/null --python-executable bare/bin/python game_loop.py replay.py
for program in game_loop replay; do
  printf '#!/bin/sh\nexec "%s" "%s" "$@"\n' "$PWD/bare/bin/python" "$PWD/$program.py" >"$program"
  chmod +x "$program"
done

say "pip install from git, which builds the last commit"
/usr/bin/python3 -m venv from-git
# With the options of build/release, ccache has most of the objects.
CMAKE_ARGS=$(sed -En 's/^FLOWNAV_(WERROR|QUICK_REBUILDS):/-D&/p' "$root/build/release/CMakeCache.txt")
CMAKE_ARGS=$CMAKE_ARGS CMAKE_GENERATOR=Ninja \
  from-git/bin/pip install --quiet --no-index "git+file://$root"
test_in from-git
