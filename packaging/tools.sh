# shellcheck shell=bash
# What ./dev and the scripts that pack or test a package share. It is sourced.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
readonly root
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# On standard error, so that the output of a benchmark can be piped.
say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

install_packages() {
  if ! has apt-get || ! has dpkg-query; then
    say "There is no apt here, so nothing is installed. This needs your system's equivalents of: $*"
    if ! has cmake || ! has ninja; then fail "install those, then run this again"; fi
    return
  fi

  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi

  if ((EUID != 0)); then
    has sudo || fail "there is no sudo here. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing${as_root[*]:+ with sudo}: ${missing[*]}"
  # One broken third-party source fails the update, though the packages may well be there.
  "${as_root[@]}" apt-get update -qq >&2 || say "The package lists did not all update"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    -o DPkg::Lock::Timeout=120 --no-install-recommends "${missing[@]}" >&2 ||
    fail "could not install: ${missing[*]}"
}

# install_conda FOLDER PACKAGE...
#
# Makes an environment of conda-forge's packages, unless the folder already has these very ones.
install_conda() {
  local prefix=$1
  shift
  if [[ -f $prefix/.asked-for && $(<"$prefix/.asked-for") == "$*" ]]; then return; fi
  has micromamba || fail "this needs micromamba, to install from conda-forge: $*"
  say "Installing from conda-forge: $*"
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "$@" >&2 || fail "could not install: $*"
  echo "$*" >"$prefix/.asked-for"
}

# install_npm_tools FOLDER
#
# Installs what the folder's package-lock.json names, unless it is there already.
install_npm_tools() {
  if ! has node || ! has npm; then install_packages nodejs npm; fi
  if [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then return; fi
  say "Installing the tools in ${1#"$root"/}/package.json"
  (cd "$1" && npm ci --no-audit --no-fund >&2) || fail "npm ci failed"
}

# build PRESET TARGET [CMAKE OPTION]...
build() {
  local preset=$1 target=$2
  shift 2
  say "Building $target in build/$preset"
  cmake -S "$root" --preset "$preset" --log-level=WARNING -DFLOWNAV_QUICK_REBUILDS=ON \
    ${FLOWNAV_WERROR:+"-DFLOWNAV_WERROR=$FLOWNAV_WERROR"} "$@" >/dev/null
  cmake --build "$root/build/$preset" --target "$target" >&2
}
