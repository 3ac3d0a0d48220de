#!/usr/bin/env bash
# Fuzzes each target named, or all, for so many seconds. Use it through ./dev fuzz.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../build/fuzz"
seconds=$1
shift
targets=("$@")
((${#targets[@]} > 0)) || read -ra targets < <(./animaudit-fuzz)

status=0
mkdir -p fuzz
for target in "${targets[@]}"; do
  # No seed is near 100 KB, so an allocation of 256 MB can only come from a count that was believed.
  if ./animaudit-fuzz "$target" "fuzz/$target" -max_total_time="$seconds" -timeout=20 -malloc_limit_mb=256 \
    -artifact_prefix="fuzz/$target-" 2>"fuzz/$target.log"; then
    echo "$target: $(tail -n 1 "fuzz/$target.log")"
  else
    echo "$target: a fault; see $PWD/fuzz/$target.log"
    status=1
  fi
done
exit "$status"
