#!/usr/bin/env bash
# Usage: installed.sh tools|run
#
# Tests the npm package as a game would have it. See tests/package/compare_platforms.sh.
set -euo pipefail
# shellcheck source=packaging/libraries.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../../packaging/libraries.sh"
readonly here=$root/tests/nav/bindings/js

if [[ $1 == tools ]]; then
  install_packages chromium
  install_npm_tools "$here"
  EM_BINARYEN_ROOT=$root/build/tools/binaryen build wasm golden_test
  exit
fi

echo '{"private": true, "type": "module"}' >package.json
npm install --offline --no-audit --no-fund "$packages/flownav-$version.tgz"
ln -s "$here"/node_modules/{playwright-core,vite} node_modules
cp -R "$here"/*.{test.js,mts} "$here"/{support.js,replay.js,site} "$root/docs/javascript.md" \
  "$root"/docs/examples/{army,game_loop.mjs} .
cp "$root"/build/wasm/tests/portable/golden_test.{js,wasm} site

"$here/node_modules/.bin/tsc" --strict --noEmit --target es2022 --module nodenext typed_game.mts
node --expose-gc --test --test-concurrency=1 --test-reporter=spec ./*.test.js

printf '#!/bin/sh\nexec node game_loop.mjs\n' >game_loop
printf '#!/bin/sh\nexec node replay.js "$@"\n' >replay
chmod +x game_loop replay
