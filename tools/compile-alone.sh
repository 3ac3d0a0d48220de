#!/usr/bin/env bash
# Checks that one source compiles by itself. ccache remembers those that did.
set -euo pipefail
read -ra libraries < <(pkg-config --cflags eigen3 freetype2 stb)
CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 exec ccache g++ -std=c++20 -fsyntax-only -w -I. -Ibuild/generated \
  "${libraries[@]}" -DANIMAUDIT_VERSION='""' -c "$1"
