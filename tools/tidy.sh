#!/usr/bin/env bash
# Runs clang-tidy on the source of one object file, unless it passed before with the same checks, headers and libraries.
set -euo pipefail
object=$1 source_file=$2

key=$({
  clang-tidy-19 --version
  cat .clang-tidy cmake/Toolchain.cmake
  # Ninja knows every header that the compiler read.
  ninja -C build -t deps "$object" | sed -n 's/^    //p' | grep -v /Unity/ | (cd build && xargs cat)
} | sha256sum)

stamps=${XDG_CACHE_HOME:-$HOME/.cache}/animaudit/tidy
stamp=$stamps/${key%% *}
[[ ! -e $stamp ]] || exit 0
# Huge pages make it quicker.
if ! output=$(GLIBC_TUNABLES=glibc.malloc.hugetlb=1 clang-tidy-19 -p build --quiet "$source_file" 2>&1); then
  echo "$output" >&2
  exit 1
fi
mkdir -p "$stamps"
touch "$stamp"
