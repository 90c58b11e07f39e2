#!/usr/bin/env bash
# Installs the NuGet package in the present folder, as the manual says, and tests it there.
#
# Usage: installed.sh tools | run
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=packaging/libraries.sh
source "$here/../../../../packaging/libraries.sh"
# shellcheck source=tests/nav/bindings/csharp/build.sh
source "$here/build.sh"

install_dotnet
if [[ $1 == tools ]]; then exit; fi

# The usual cache would give an earlier package of the same version.
export NUGET_PACKAGES=$PWD/cache

say "The manual's steps"
awk '/^```/ { inside = $0 == "```sh"; next } inside' "$root/docs/csharp.md" |
  sed "s|/path/to/flownav|\"\$root\"|" | env root="$root" bash -e
readonly unpacked=cache/flownav/$version
cmp "$unpacked/runtimes/win-x64/native/flownav_c.dll" "$windows_library"
cmp "$unpacked/LICENSE" "$root/LICENSE"
bash "$root/tests/package/has_licences.sh" "$unpacked/licenses" mingw-w64

say "The tests, on the package"
build_tests "$PWD/tests" -p:Installed="$version" --source "$packages"
dotnet "$tests"

dotnet=$(command -v dotnet)
printf '#!/bin/sh\nexec "%s" "%s"\n' "$dotnet" "$PWD"/game/bin/Debug/*/game.dll >game_loop
printf '#!/bin/sh\nexec "%s" "%s" replay "$@"\n' "$dotnet" "$tests" >replay
chmod +x game_loop replay
