#!/usr/bin/env bash
# Usage: build_games.sh installed|archive|fetched SOURCE BUILD CONFIG
set -euo pipefail
readonly way=$1 source=$2 build=$3 config=$4

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -R "$source/tests/package/game" "$source/tests/package/c_game" .
cp "$source/docs/examples/game_loop.c" c_game
# Not where it was installed or unpacked, so that a path written into the package would show.
readonly prefix=$scratch/moved

readonly core_packages=(absl Boost hwy spdlog ZLIB)
readonly other_packages=(TBB EXPAT PNG zstd nlohmann_json CLI11 GTest benchmark)

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Sets `hidden` to the options that make CMake act as if these packages were not installed.
hide() {
  local package
  hidden=(--no-warn-unused-cli)
  for package in "$@"; do hidden+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON"); done
}

# play GAME FOLDER [CMAKE OPTION]...
play() {
  cmake -S "$1" -B "$2" "${@:3}"
  cmake --build "$2"
  cmake --build "$2" --target play
}

play_with_package() {
  if ((HAS_PROGRAM)); then "$prefix/bin/flownav" --version; fi
  if grep -rlF -e "$source" -e "$build" --include='*.cmake' --include='*.pc' "$prefix"; then
    fail "those files name the checkout"
  fi
  play game whole -DCMAKE_PREFIX_PATH="$prefix"

  hide "${core_packages[@]}" "${other_packages[@]}"
  play c_game c -DCMAKE_PREFIX_PATH="$prefix" "${hidden[@]}"

  local flags
  PKG_CONFIG_LIBDIR=$(dirname "$(find "$prefix" -name flownav.pc)")
  export PKG_CONFIG_LIBDIR
  read -ra flags <<<"$(pkg-config --cflags --libs flownav)"
  "$CC" -std=c99 c_game/game_loop.c "${flags[@]}" -o plain
  LD_LIBRARY_PATH=$(pkg-config --variable=libdir flownav) ./plain
}

check_components() {
  hide "${other_packages[@]}"
  play game core -DCMAKE_PREFIX_PATH="$prefix" -DCORE_ONLY=ON "${hidden[@]}"
  if cmake core -DCORE_ONLY=OFF >refusal 2>&1; then fail "formats was found without EXPAT"; fi
  grep EXPAT refusal
}

# The files as they are now, whether or not they are committed, or in a git checkout at all.
commit_sources() {
  mkdir repository
  (cd "$source" && cp -R CMakeLists.txt LICENSE cmake include nav profiles "$scratch/repository")
  unset "${!GIT_@}"
  export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
  git -C repository init -q -b main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m Sources
}

case $way in
  installed)
    cmake --install "$build" --config "$config" --prefix "$scratch/first"
    mv first "$prefix"
    play_with_package
    check_components
    ;;
  archive)
    cpack --config "$build/CPackConfig.cmake" -C "$config" -B packed
    mkdir "$prefix"
    tar -xzf packed/flownav-*.tar.gz -C "$prefix" --strip-components=1
    play_with_package
    ;;
  fetched)
    commit_sources
    readonly url=-DFLOWNAV_URL=file://$scratch/repository
    # To save time, there is no build type and the kernel is built for one instruction set.
    export CXXFLAGS="$CXXFLAGS -DHWY_COMPILE_ONLY_STATIC"
    # First as on a machine with only the core's packages.
    hide "${other_packages[@]}"
    play game core "$url" -DCORE_ONLY=ON "${hidden[@]}"
    # With the rest there, the other libraries are on offer, but not built until they are linked.
    play game core -U 'CMAKE_DISABLE_FIND_PACKAGE_*'
    built=$(find core -name 'libflownav*' -exec basename {} \;)
    [[ $built == libflownav.a ]] || fail "a game that links only the core built: $built"
    # These two would take minutes to build, so they are only configured.
    cmake core -DCORE_ONLY=OFF
    cmake -S c_game -B c "$url"
    ;;
  *) fail "unknown way: $way" ;;
esac
