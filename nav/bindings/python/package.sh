#!/usr/bin/env bash
# Packs the wheel into build/packages.
set -euo pipefail
# shellcheck source=packaging/libraries.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../packaging/libraries.sh"

install_packages python3
build_linux_library
rm -f "$packages"/flownav-*.whl
python3 -B "$root/nav/bindings/python/build_backend.py" "$linux_library" "$packages" \
  --licences "$root/build/linux/licenses"
