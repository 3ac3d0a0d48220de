#!/usr/bin/env bash
# Runs the program of each target named that can run here, and holds it to the native build. Use it through
# ./dev cross --test.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/packages.sh
source "$checkout/tools/packages.sh"
# shellcheck source=tools/cross/targets.sh
source "$checkout/tools/cross/targets.sh"
version=$(version_of "$checkout")
shared=$checkout/../shared
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Leaves $work/TARGET/animaudit, which starts the program that the target's archive has.
unpack_behind_emulator() {
  local program=$work/animaudit-$version-$1/bin/animaudit emulator=
  unpack_archive "$checkout/build/packages/$(archive_of "$version" "$1")" "$work"
  case $1 in
    linux-aarch64) emulator=/usr/bin/qemu-aarch64 ;;
    windows-*) emulator="env WINEPREFIX='$cache/wine' WINEDEBUG=-all LC_ALL=C.UTF-8 /usr/lib/wine/wine64" program+=.exe ;;
  esac
  mkdir "$work/$1"
  printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$emulator" "$program" >"$work/$1/animaudit"
  chmod +x "$work/$1/animaudit"
}

# Wine's server takes seconds to start, so it is kept.
start_wine() {
  mkdir -p "$WINEPREFIX"
  /usr/lib/wine/wineserver --persistent=600 || true
  WINEDEBUG=-all /usr/lib/wine/wine64 wineboot >/dev/null 2>&1
}

# What one system blesses passes on the other, and the two give the same report.
compare_with_native() {
  local program=$work/$1/animaudit native=$checkout/build/animaudit
  mkdir "$work/$1/project"
  cd "$work/$1/project"
  cp -r "$checkout/fixtures/"{demo,flawed,broken} .
  [[ ! -d $shared/corpus ]] || cp -r "$shared/corpus" .
  "$native" check --format json >../native.json || [[ $? == 1 ]]
  "$program" check --format json >../own.json || [[ $? == 1 ]]
  node "$checkout/tests/cross/same-report.js" ../native.json ../own.json
  # No baseline accepts a pointer.
  grep -rlZ '^version https://git-lfs' . | xargs -0 rm -f
  printf 'version = 1\n[golden]\ndir = "golden"\n' >animaudit.toml
  for pair in "$native:$program" "$program:$native"; do
    rm -rf golden known.jsonl
    "${pair%:*}" check --ignore golden --write-baseline known.jsonl >/dev/null
    # A file that is too damaged to play is refused.
    { "${pair%:*}" bless --baseline known.jsonl || [[ $? == 1 ]]; } | tail -n 1
    "${pair#*:}" check --baseline known.jsonl --fail-on warning | tail -n 1
  done
}

# The lines of tests/cross/TARGET.skip that are no comments.
skipped_on() { grep -hsv '^#\|^$' "$checkout/tests/cross/$1.skip" || true; }

run_command_line_tests() {
  local suites
  suites=$(sed -nE 's/^TEST(_[FP])?\((\w+), (\w+)\).*/\2.\3:*\/\2.\3\/*/p' "$checkout"/tests/cli/*.cpp | paste -sd :)
  seq 0 1 | GTEST_TOTAL_SHARDS=2 ANIMAUDIT=$work/$1/animaudit xargs -P 2 -I{} env GTEST_SHARD_INDEX={} \
    "$checkout/build/animaudit-tests" --gtest_brief=1 --gtest_filter="$suites-$(skipped_on "$1" | grep -v '^case ' | paste -sd :)"
}

run_conformance() {
  [[ -f $shared/conformance.py ]] || return 0
  local exempt
  mapfile -t exempt < <(skipped_on "$1" | sed -n 's/^case //p')
  "$checkout/tools/conformance.sh" "$work/$1/animaudit" "${exempt[@]}"
}

for target in "$@"; do
  if [[ $target == macos-* ]]; then
    echo "$target cannot run here."
    continue
  fi
  echo "Testing $target"
  unpack_behind_emulator "$target"
  (
    abilities=(--git --render)
    if [[ $target == windows-* ]]; then
      export WINEPREFIX=$cache/wine
      abilities=()
      start_wine
    fi
    PATH=$work/$target:$PATH "$checkout/tests/cross/same-verdict.sh" "${abilities[@]}"
    (compare_with_native "$target")
    run_command_line_tests "$target"
    run_conformance "$target"
  )
  [[ $target != linux-x86_64 ]] || "$checkout/tests/cross/install.sh"
done
