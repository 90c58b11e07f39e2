#!/usr/bin/env bash
# Usage: package.sh [js|python|csharp|windows]...
#
# Builds those packages, or all four, into build/packages.
set -euo pipefail
# shellcheck source=packaging/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

if (($# == 0)); then set -- js python csharp windows; fi
for name in "$@"; do
  [[ $name =~ ^(js|python|csharp|windows)$ ]] || fail "package takes js, python, csharp or windows"
done
for name in "$@"; do
  case $name in
    windows) bash "$root/packaging/windows.sh" ;;
    *) bash "$root/nav/bindings/$name/package.sh" ;;
  esac
done
say "The packages are in build/packages"
ls -1 "$root/build/packages"
