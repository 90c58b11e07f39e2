#!/bin/sh
# Runs the tests in $1 on the program $2, or exits with 77 if what it needs is not installed.
here=$(dirname "$0")
for need in node "${CHROMIUM:-chromium}"; do
  if ! command -v "$need" >/dev/null; then
    echo "Skipped: there is no $need"
    exit 77
  fi
done
if [ ! -d "$here/node_modules/playwright-core" ]; then
  echo "Skipped: run npm ci in $here first"
  exit 77
fi
exec node "$1" "$2"
