#!/usr/bin/env bash
# Runs clang-tidy on one source file, unless it passed before with the same checks, headers and libraries.
set -euo pipefail
source_file=$1

object=$(find build -path build/sanitize -prune -o -name "${source_file##*/}.o" -printf '%P\n' |
  grep -E "\.dir/(__/)?(${source_file}|${source_file#tests/})\.o\$" | head -n 1)
key=$({
  clang-tidy-19 --version
  cat .clang-tidy cmake/Toolchain.cmake
  # Ninja knows every header that the compiler read.
  ninja -C build -t deps "$object" | sed -n 's/^    //p' | (cd build && xargs cat)
} | sha256sum)

stamps=${XDG_CACHE_HOME:-$HOME/.cache}/animaudit/tidy
stamp=$stamps/${key%% *}
[[ ! -e $stamp ]] || exit 0
if ! output=$(clang-tidy-19 -p build --quiet "$source_file" 2>&1); then
  echo "$output" >&2
  exit 1
fi
mkdir -p "$stamps"
touch "$stamp"
