#!/usr/bin/env bash
# The real process answers each command while its input is still open, and exits 1 after an error.
set -euo pipefail

coproc flownav { "$1" run -; }
pid=$!
commands=${flownav[1]}
replies=${flownav[0]}

ask() {
  local reply
  printf '%s\n' "$1" >&"$commands"
  read -r -t 30 reply <&"$replies" || reply="no reply"
  if [[ $reply != "$2"* ]]; then
    echo "$1 got: $reply" >&2
    exit 1
  fi
}

ask '{"op": "create", "width": 4, "height": 1}' '{"ok":true,"columns":4,"rows":1}'
ask '{"op": "fly"}' '{"ok":false,'
ask '{"op": "block", "cell": [1, 0]}' '{"ok":true,"revision":1}'

exec {commands}>&-
status=0
wait "$pid" || status=$?
((status == 1))
