#!/usr/bin/env bash
# The last step of action.yml. Inputs come through the environment, so that none is ever run as code.
set -euo pipefail

work=$(mktemp -d "${RUNNER_TEMP:-/tmp}/animaudit.XXXXXX")
read -rd '' -a arguments <<<"${INPUT_ARGS:-}" || true
arguments+=(--format github --report "markdown=$work/summary.md")
[[ -z ${INPUT_SINCE:-} ]] || arguments+=(--since "$INPUT_SINCE")
[[ -z ${INPUT_BASELINE:-} ]] || arguments+=(--baseline "$INPUT_BASELINE")
[[ -z ${INPUT_CACHE:-} ]] || arguments+=(--cache "$INPUT_CACHE")
[[ -z ${INPUT_SHARD:-} ]] || arguments+=(--shard "$INPUT_SHARD")
[[ -z ${INPUT_JSON:-} ]] || arguments+=(--report "json=$INPUT_JSON")
arguments+=(--)
while IFS= read -r path; do
  [[ -z $path ]] || arguments+=("$path")
done <<<"${INPUT_PATHS:-}"

status=0
animaudit check "${arguments[@]}" || status=$?
[[ ! -f $work/summary.md ]] || cat "$work/summary.md" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
exit "$status"
