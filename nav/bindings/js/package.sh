#!/usr/bin/env bash
# Builds the npm package and its example page into build/packages.
set -euo pipefail
# shellcheck source=packaging/libraries.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../packaging/libraries.sh"
readonly here=$root/nav/bindings/js tools=$root/tests/nav/bindings/js wasm=$root/build/wasm
# It is put together where the example page finds it, as any game would.
readonly work=$root/build/js
readonly staged=$work/node_modules/flownav

install_packages python3
install_npm_tools "$tools"
install_conda "$root/build/tools/emscripten" emscripten=4.0.9
# The Binaryen that conda-forge pairs with this Emscripten fails on optimised code.
install_conda "$root/build/tools/binaryen" binaryen=121
export EM_BINARYEN_ROOT=$root/build/tools/binaryen
fetch_sources

rm -rf "$work" "$packages"/flownav-*.tgz
mkdir -p "$staged/dist"
for readers in OFF ON; do
  build wasm flownav_wasm -C "$sources/sources.cmake" -DFLOWNAV_BUILD_{FORMATS,WORLD3D}=$readers
done

# In the order of their names, and not inlined, the instances of a template stand side by side, where
# gzip finds what they share. That saves a tenth, and the second -Oz a little more. Low memory is
# the far end of the stack, which only an overflow reaches.
say "Shrinking the modules"
for module in flownav maps; do
  "$EM_BINARYEN_ROOT/bin/wasm-opt" "$wasm/nav/bindings/js/$module.wasm" -o "$staged/dist/$module.wasm" \
    --enable-{bulk-memory,exception-handling,nontrapping-float-to-int,reference-types,simd,threads} \
    --enable-multivalue -Oz -Oz --one-caller-inline-max-function-size=20 \
    --low-memory-unused --reorder-functions-by-name --strip-debug --strip-producers
done

say "Packing the npm package"
export PATH=$tools/node_modules/.bin:$PATH
tsc --project "$here" --outDir "$work/scripts" --declarationDir "$staged/dist"
(cd "$work/scripts" && rolldown --config "$tools/bundle.config.js" --dir "$staged/dist" >/dev/null)
cp "$here"/{package.json,README.md} "$staged"
npm pkg set --prefix "$staged" "version=$version"

copy_licences "$staged" "$wasm"
emscripten=$(dirname "$(realpath "$root/build/tools/emscripten/bin/emcc")")
cp "$emscripten/LICENSE" "$staged/licenses/emscripten.txt"
cp "$emscripten/system/lib/libc/musl/COPYRIGHT" "$staged/licenses/musl.txt"
cp "$emscripten/system/lib/libcxx/LICENSE.TXT" "$staged/licenses/llvm.txt"

cp -R "$root/docs/examples/army" "$work"
vite build "$work/army" --config "$tools/one_file.config.js" --outDir "$staged/example" \
  --emptyOutDir --logLevel warn
cp "$staged/example/index.html" "$packages/flownav-army.html"
npm pack "$staged" --pack-destination "$packages" --silent >&2
