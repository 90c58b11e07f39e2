#!/usr/bin/env bash
# Usage: windows.sh tools|run
#
# Tests flownav-windows.zip under Wine. See compare_platforms.sh.
set -euo pipefail
# shellcheck source=packaging/libraries.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../packaging/libraries.sh"

if [[ $1 == tools ]]; then
  install_packages wine wine64 lld
  build windows golden_test
  exit
fi

mkdir flownav
(cd flownav && cmake -E tar xf "$packages/flownav-windows.zip")
cp flownav/bin/flownav_c.dll .

# Wine reads the names of files in the locale's encoding.
cat >wine <<END
#!/bin/sh
export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' WINEPREFIX='$PWD/prefix'
exec wine "\$@"
END
chmod +x wine

# add_program SOURCE
add_program() {
  local name
  name=$(basename "$1" .c)
  x86_64-w64-mingw32-gcc-posix -std=c99 -Wall -Wextra -Werror -Iflownav/include "$1" \
    -Lflownav/lib -lflownav_c -o "$name.exe"
  printf '#!/bin/sh\nexec ./wine %s.exe "$@"\n' "$name" >"$name"
  chmod +x "$name"
}

check_contents() {
  local found
  cmp flownav/LICENSE "$root/LICENSE"
  bash "$root/tests/package/has_licences.sh" flownav/licenses mingw-w64
  found=$(llvm-readobj --coff-imports flownav_c.dll | sed -n 's/^ *Name: //p' |
    grep -Eivx '(advapi32|bcrypt|dbghelp|kernel32|msvcrt).dll' || true)
  [[ -z $found ]] || fail "the DLL needs what Windows does not have: $found"
  diff <(llvm-readobj --coff-exports flownav_c.dll | sed -n 's/^ *Name: //p' | sort) \
    <(nm -D --defined-only --just-symbols "$root/build/release/nav/bindings/c/libflownav_c.so" |
      sort) || fail "the DLL does not export what libflownav_c.so does"
}

# As a project with CMake, and with a linker that takes the options of MSVC's.
check_linking() {
  cp -R "$root/tests/package/c_game" .
  cp flownav/game_loop.c c_game
  cmake -S c_game -B c_game/build -G Ninja --toolchain "$root/packaging/mingw.cmake" \
    -DCMAKE_PREFIX_PATH="$PWD/flownav" >/dev/null
  cmake --build c_game/build >/dev/null
  lld-link /nologo /machine:x64 /dll /noentry /opt:ref /include:flownav_world_create /out:linked.dll \
    flownav/lib/flownav_c.lib
}

# windows.h defines min, max, near, far and much else as macros. MSVC's standard library bears
# those, but GCC's does not, so other libraries' headers come first.
check_headers() {
  local header
  {
    grep -rhE '^#include (<|"absl)' "$root/include/flownav" | sort -u
    printf '#include <windows.h>\n#define min(a, b) }\n#define max(a, b) }\n'
    for header in "$root"/include/flownav/{,*/}*.h; do echo "#include \"$header\""; done
  } >headers.cc
  x86_64-w64-mingw32-g++-posix -std=c++20 -fsyntax-only -I"$root/include" -isystem "$sources/ABSL" \
    -fmax-errors=5 headers.cc
}

# A map and the tileset that it names are in folders whose names no one code page can spell.
check_paths() {
  local -r folder='Carte forêt 地図 🌲' tileset='murs été/Стены.tsx'
  mkdir -p "$folder/${tileset%/*}" other
  echo '<tileset name="walls" tilewidth="8" tileheight="8" tilecount="2" columns="2">
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  </tileset>' >"$folder/$tileset"
  echo "<map orientation=\"orthogonal\" width=\"3\" height=\"2\" tilewidth=\"8\" tileheight=\"8\">
    <tileset firstgid=\"1\" source=\"../$folder/$tileset\"/>
    <layer name=\"Ground\" width=\"3\" height=\"2\"><data encoding=\"csv\">1,2,1,1,1,2</data></layer>
  </map>" >"$folder/château.tmx"

  local -r here="Z:${PWD//\//\\}" map="$folder/château.tmx"
  local hash
  hash=$("$root/build/release/tests/package/load_maps" <<<"$map")
  [[ $hash == hash* ]] || fail "C++ gives: $hash"

  # expect LINE PATTERN
  expect() {
    local found
    found=$(./load_maps <<<"$1" | tr -d '\r')
    # shellcheck disable=SC2053
    [[ $found == $2 ]] || fail "under Wine, $1 gives: $found"
  }
  expect "$map" "$hash"
  expect "$here\\$folder\\château.tmx" "$hash"
  expect "\\\\?\\$here\\$folder\\château.tmx" "$hash"
  expect "$map|$folder" "$hash"
  expect "Z:$PWD/$map|$here\\$folder\\" "$hash"
  expect "$map|${here^^}" "$hash"
  expect "$map|other" "FLOWNAV_PERMISSION_DENIED *château.tmx*"
  expect "other\\..\\$map|other" "FLOWNAV_PERMISSION_DENIED *"
  ln -s "../$folder" other/link
  expect "other/link/château.tmx|other" "FLOWNAV_PERMISSION_DENIED *"
  expect "$folder/déjà.tmx" "FLOWNAV_NOT_FOUND *$folder/déjà.tmx*"
  expect $'ch\xe2teau.tmx' "FLOWNAV_INVALID_ARGUMENT *UTF-8*"
}

check_contents
check_linking
check_headers
for source in flownav/game_loop.c "$root"/tests/package/{load_maps,replay}.c; do
  add_program "$source"
done
check_paths
./wine "$root/build/windows/tests/portable/golden_test.exe" --gtest_filter='Golden.*' --gtest_brief=1
