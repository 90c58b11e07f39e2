# shellcheck shell=bash
# Builds flownav with its dependencies inside, for the scripts that pack it. It is sourced.

# shellcheck source=packaging/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

readonly packages=$root/build/packages sources=$root/build/sources
version=$(sed -n 's/.*kVersion = "\(.*\)".*/\1/p' "$root/include/flownav/version.h")
# shellcheck disable=SC2034
readonly version
mkdir -p "$packages"

# Leaves $sources/sources.cmake, which `cmake -C` takes to build the dependencies from Debian's
# sources.
fetch_sources() {
  install_packages cmake ninja-build ccache dpkg-dev patch xz-utils libboost-dev
  bash "$root/packaging/debian_sources.sh" "$sources" >&2
}

# Leaves $linux_library, and the licences of what is in it in build/linux/licenses.
# shellcheck disable=SC2034
readonly linux_library=$root/build/linux/nav/bindings/c/libflownav_c.so
build_linux_library() {
  install_packages g++
  fetch_sources
  build linux flownav_c -C "$sources/sources.cmake"
}

# Leaves $windows_library, and the licences of what is in it in build/windows/licenses.
# shellcheck disable=SC2034
readonly windows_library=$root/build/windows/nav/bindings/c/flownav_c.dll
build_windows_library() {
  install_packages g++-mingw-w64-x86-64-posix
  fetch_sources
  build windows flownav_c -C "$sources/sources.cmake"
  cp /usr/share/doc/mingw-w64-common/copyright "$root/build/windows/licenses/mingw-w64.txt"
}

# copy_licences FOLDER BUILD_FOLDER...
#
# Gives a package FOLDER/LICENSE, and in FOLDER/licenses those of the dependencies of these builds.
copy_licences() {
  local folder=$1 built
  shift
  mkdir -p "$folder/licenses"
  cp "$root/LICENSE" "$folder"
  for built in "$@"; do cp "$built"/licenses/* "$folder/licenses"; done
}
