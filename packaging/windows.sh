#!/usr/bin/env bash
# Builds build/packages/flownav-windows.zip: the DLL, its import library and its header.
set -euo pipefail
# shellcheck source=packaging/libraries.sh
source "$(dirname "${BASH_SOURCE[0]}")/libraries.sh"

install_packages llvm
build_windows_library

readonly staged=$root/build/windows/staged zip=$packages/flownav-windows.zip
rm -rf "$staged" "$zip"
cmake --install "$root/build/windows" --prefix "$staged" >/dev/null
cp "$root/docs/examples/game_loop.c" "$staged"
cd "$staged"

# MSVC's linker can drop parts of the import libraries that GNU's makes. Both take LLVM's.
{
  printf 'LIBRARY flownav_c.dll\nEXPORTS\n'
  llvm-readobj --coff-exports bin/flownav_c.dll | sed -n 's/^ *Name: //p'
} >../flownav_c.def
llvm-dlltool -m i386:x86-64 -d ../flownav_c.def -l lib/flownav_c.lib

cmake -E tar cf "$zip" --format=zip -- *
