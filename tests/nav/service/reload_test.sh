#!/usr/bin/env bash
# A world is saved in mid-march, just after an edit, and loaded by a new process with other threads
# and no cache. Its next 500 hashes are those of the run that went on.
set -euo pipefail
flownav=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

list() {
  local IFS=,
  echo "[$*]"
}
positions=()
for x in {4..13}; do
  for y in {10..29}; do positions+=("[$x,$y]"); done
done
steps() { for _ in {1..500}; do echo '{"op": "step"}'; done; }
last_hashes() { grep -o '"hash":"[0-9a-f]*"' | tail -n 501; }

{
  cat <<EOF
{"op": "create", "width": 96, "height": 48}
{"op": "block", "cell": [40, 0], "size": [2, 20]}
{"op": "block", "cell": [40, 25], "size": [2, 18]}
{"op": "set_cost", "cell": [50, 10], "size": [8, 30], "cost": 2.5}
{"op": "add_agents", "positions": $(list "${positions[@]}"), "radius": 0.4, "speed": 3}
{"op": "add_agents", "positions": [[80, 8]], "radius": 1.2, "speed": 4, "turn_rate": 2}
{"op": "move", "agents": $(list {1..180}), "goal": [85, 24]}
{"op": "move", "agents": $(list {1..40}), "goal": [85, 44], "queue": true}
{"op": "move", "agents": $(list {181..200}), "goal": {"agent": 201}, "range": 1}
{"op": "move", "agents": [201], "goal": [10, 44]}
{"op": "step", "ticks": 190}
{"op": "add_obstacle", "position": [40, 22], "shape": {"type": "circle", "radius": 4}}
{"op": "save", "path": "march.save"}
EOF
  steps
} >"$folder/unbroken.jsonl"
{
  echo '{"op": "load", "path": "march.save", "field_cache_bytes": 0}'
  steps
} >"$folder/reloaded.jsonl"

"$flownav" run --threads 1 "$folder/unbroken.jsonl" | last_hashes >"$folder/unbroken"
"$flownav" run --threads 3 "$folder/reloaded.jsonl" | last_hashes >"$folder/reloaded"
(($(sort -u "$folder/unbroken" | wc -l) == 501))
cmp "$folder/unbroken" "$folder/reloaded"
