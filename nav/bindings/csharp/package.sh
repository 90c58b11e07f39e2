#!/usr/bin/env bash
# Packs build/packages/Flownav.VERSION.nupkg, with the Linux and Windows libraries inside.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=packaging/libraries.sh
source "$here/../../../packaging/libraries.sh"
# shellcheck source=nav/bindings/csharp/dotnet.sh
source "$here/dotnet.sh"

install_dotnet
build_linux_library
build_windows_library

readonly files=$root/build/csharp/package-files
rm -rf "$files" "$packages"/Flownav.*.nupkg
case $(uname -m) in
  aarch64) linux="linux-arm64" ;;
  *) linux="linux-x64" ;;
esac
install -D "$linux_library" "$files/runtimes/$linux/native/libflownav_c.so"
install -D "$windows_library" "$files/runtimes/win-x64/native/flownav_c.dll"
copy_licences "$files" "$root/build/linux" "$root/build/windows"
cp "$root/docs/csharp.md" "$files/README.md"

say "Packing Flownav.$version.nupkg"
dotnet_make pack "$here/Flownav.csproj" "$root/build/csharp/pack" --output "$packages" \
  -p:Version="$version" -p:PackageFiles="$files"
