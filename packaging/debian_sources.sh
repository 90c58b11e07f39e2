#!/usr/bin/env bash
# Usage: debian_sources.sh FOLDER
#
# Unpacks Debian's sources of the dependencies into FOLDER, and writes FOLDER/sources.cmake, which
# puts them in the place of cmake/Pins.cmake. They are the releases that flownav is tested with, and
# apt checks their signatures. apt keeps its state in a scratch folder, so this needs no root.
set -euo pipefail
readonly folder=$1
if [[ $folder/sources.cmake -nt ${BASH_SOURCE[0]} ]]; then exit; fi

# The name that find_package knows each by, and Debian's.
readonly -A packages=([ABSL]=abseil [HWY]=highway [FMT]=fmtlib [SPDLOG]=spdlog [ZLIB]=zlib
  [NLOHMANN_JSON]=nlohmann-json3 [EXPAT]=expat [PNG]=libpng1.6 [ZSTD]=libzstd [GTEST]=googletest)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p lists/partial parts unpacked

# The sources are asked of whichever mirrors the system takes its packages from.
suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
  grep -E " $suite(-security|-updates)? (main|universe)$" | sort -u -k 3 >sources.list
readonly options=(-qq -o "Dir::Etc::SourceList=$scratch/sources.list"
  -o "Dir::Etc::SourceParts=$scratch/parts" -o "Dir::State::Lists=$scratch/lists"
  -o "Dir::Cache=$scratch" -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1)
# A third party's mirror may have no sources, which fails the update but does no harm.
apt-get "${options[@]}" update || echo "The lists of sources did not all update" >&2

# A mirror may list a security update before it has the files, so the newest that it has is taken.
download() {
  local release
  for release in $(apt-cache "${options[@]}" showsrc --only-source "$1" |
    sed -n 's/^Version: //p' | sort -urV); do
    if apt-get "${options[@]}" source --download-only --only-source "$1=$release" \
      >download.log 2>&1; then
      echo "${1}_${release#*:}.dsc"
      return
    fi
    echo "The mirror lacks the source of $1 $release" >&2
  done
  cat download.log >&2
  echo "No source of $1 could be downloaded" >&2
  return 1
}

for name in "${!packages[@]}"; do
  description=$(download "${packages[$name]}")
  dpkg-source --no-check --no-copy --extract "$description" "unpacked/$name" >/dev/null
  echo "${description%.dsc}" >>unpacked/releases.txt
done
# This patch of Debian's links libatomic, which Emscripten lacks and x86-64 has no use for.
if [[ -f unpacked/ABSL/debian/patches/latomic.diff ]]; then
  patch --silent --reverse --strip=1 --directory=unpacked/ABSL --input=debian/patches/latomic.diff
fi
# Debian's security fixes test this macro's value, and only Expat's other build system gives it one.
sed -i 's/^#cmakedefine XML_DTD$/& 1/' unpacked/EXPAT/expat/expat_config.h.cmake

# Only Boost's headers are used, and those are the same for every platform.
mkdir unpacked/BOOST
ln -s /usr/include/boost unpacked/BOOST/boost
sed -n '/^ Boost Software License - Version 1.0/,/DEALINGS/{s/^ \.\?//p;/DEALINGS/q}' \
  /usr/share/doc/libboost*[0-9]-dev/copyright >unpacked/BOOST/LICENSE_1_0.txt
[[ -s unpacked/BOOST/LICENSE_1_0.txt ]]

for name in "${!packages[@]}" BOOST; do
  # shellcheck disable=SC2016
  printf 'set(FETCHCONTENT_SOURCE_DIR_%s "${CMAKE_CURRENT_LIST_DIR}/%s" CACHE PATH "" FORCE)\n' \
    "$name" "$name"
done >unpacked/sources.cmake
# The files have their authors' dates, by which a build would take its older objects for current.
find unpacked -type f -exec touch {} +
rm -rf "$folder"
mkdir -p "$(dirname "$folder")"
mv unpacked "$folder"
