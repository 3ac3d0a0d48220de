#!/usr/bin/env bash
# Runs the conformance suites on the program $1, two at a time. It fails if any case does, but for those named after it,
# where * stands for any text.
set -euo pipefail
conformance=$(dirname "${BASH_SOURCE[0]}")/../../shared/conformance.py
suites=(bvh motion reports rive gesture openpose tensors convert cleanup gltf skinning trace sarif apps visual
  visual-gesture quality arrays datasets versions fbx lottie pickles keyed faults/android faults/gesture faults/gate
  faults/golden faults/unseen faults/names faults/players faults/research faults/performer faults/engines faults/rigs
  faults/growth)
# This case wants a Godot clip to be reported as a format that is not read, and it is read.
exempt=(keyed/godot "${@:2}")

said=$(printf '%s\n' "${suites[@]}" | xargs -P 2 -n 1 python3 "$conformance" "$1" 2>&1) || true
tally='^[^ ]+: [0-9]+ of [1-9][0-9]*$'
grep -E "$tally" <<<"$said"
[[ $(grep -cE "$tally" <<<"$said") == "${#suites[@]}" ]]
# Any other line is a case that failed.
if grep -vE "$tally|^[0-9]+ passed, [0-9]+ failed$" <<<"$said" |
  grep -vf <(printf '^%s:\n' "${exempt[@]//\*/.*}"); then exit 1; fi
