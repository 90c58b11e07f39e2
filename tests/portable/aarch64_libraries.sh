#!/usr/bin/env bash
# Usage: aarch64_libraries.sh FOLDER
#
# Unpacks Debian's arm64 builds of the core's dependencies into FOLDER. apt keeps its state in a
# scratch folder, so this needs no root, and the system gains no second architecture.
set -euo pipefail
readonly root=$1
if [[ -f $root/usr/include/zlib.h ]]; then exit; fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch"/{lists,archives}/partial "$scratch/root"
touch "$scratch/status"
readonly options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
  -o "APT::Sandbox::User=$(id -un)" -o "Dir::State::Lists=$scratch/lists"
  -o "Dir::State::status=$scratch/status" -o "Dir::Cache=$scratch" -o Debug::NoLocking=1)

apt-get "${options[@]}" update
apt-get "${options[@]}" install -y --download-only --no-install-recommends \
  libabsl-dev libboost-dev libhwy-dev libspdlog-dev zlib1g-dev libgtest-dev libgmock-dev
# The cross compiler brings its own C and C++ libraries.
for package in "$scratch"/archives/{lib{absl,boost,hwy,spdlog,fmt,gtest,gmock},zlib1g-dev}*.deb; do
  dpkg-deb --extract "$package" "$scratch/root"
done
# This is a link to an absolute path. Without it, CMake takes the static library.
rm "$scratch"/root/usr/lib/aarch64-linux-gnu/libz.so
rm -rf "$root"
mkdir -p "$(dirname "$root")"
mv "$scratch/root" "$root"
