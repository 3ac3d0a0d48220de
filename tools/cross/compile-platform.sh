#!/usr/bin/env bash
# Compiles the code that differs by system, for each system. It needs none of the libraries, so it is quick enough for CI.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/packages.sh
source tools/packages.sh
need_conda zig "$zig_version"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for pair in x86_64-linux-musl:posix aarch64-macos:posix x86_64-windows-gnu:windows; do
  zig c++ -target "${pair%:*}" -std=c++20 -Wall -Wextra -Wconversion -Wshadow -Werror -DNOMINMAX -I. \
    -c "oracles/io/platform_${pair#*:}.cpp" -o "$work/platform.o"
done
