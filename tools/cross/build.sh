#!/usr/bin/env bash
# Builds the target $1 in build/cross, and leaves its archive in build/packages. Use it through ./dev cross.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/packages.sh
source tools/packages.sh
need_conda zig "$zig_version"
tools/cross/sources.sh "$cache/sources"

target=$1
folder=build/cross/$target
if [[ ! -f $folder/build.ninja ]]; then
  cmake -S . -B "$folder" -G Ninja --log-level=ERROR -Wno-dev -Wno-deprecated --toolchain "$PWD/cmake/cross/Zig.cmake" \
    -DANIMAUDIT_TARGET="$target" -DANIMAUDIT_ZIG="$(command -v zig)" -DANIMAUDIT_SOURCES="$cache/sources" \
    -DANIMAUDIT_TOOLS="$cache/zig-$zig_version/$target" -DBUILD_TESTING=OFF \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_EXE_LINKER_FLAGS=-s
fi
cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target animaudit
cpack --config "$folder/CPackConfig.cmake" -B build/packages
