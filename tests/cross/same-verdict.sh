#!/usr/bin/env bash
# Holds the animaudit on the PATH to what the checkout stores, which was written on x86 Linux, and to the ways in which
# systems differ. It runs on Linux, macOS and Git for Windows. --git and --render add what needs git or a browser.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "same-verdict.sh failed at line $LINENO:" >&2; cat "$work/said" >&2' ERR
set -E

# exits STATUS ARGUMENT...
exits() {
  local status=0
  animaudit "${@:2}" >"$work/said" || status=$?
  [[ $status == "$1" ]]
}
said() { grep -qF -- "$1" "$work/said"; }

cd "$checkout"
exits 0 check --fail-on warning
if [[ " $* " == *" --render "* ]]; then exits 0 check --fail-on warning --render; fi
for format in text json tsv junit github gitlab markdown metrics; do
  exits 1 check fixtures/flawed --ignore golden --format "$format"
  cmp "$work/said" "golden/reports/flawed.$format"
done
exits 1 check fixtures/flawed --color always
said $'\e['

# A checkout with CRLF line ends, in assets, configuration and goldens alike.
mkdir "$work/crlf" "$work/crlf/fixtures"
cp -R animaudit.toml golden "$work/crlf"
cp -R fixtures/{demo,flawed,broken} "$work/crlf/fixtures"
cd "$work/crlf"
grep -rIl '' . | while IFS= read -r file; do perl -pi -e 's/\n/\r\n/' "$file"; done
exits 0 check --fail-on warning

# Unicode in a path of over 260 characters, and a golden that is replaced.
mkdir "$work/names"
cd "$work/names"
deep=$(printf 'a folder with a long name, número %s/' 1 2 3 4 5 6 7 8)
mkdir -p "$deep"
cp "$checkout/fixtures/demo/clips/walk.bvh" "$deep/歩く.bvh"
printf 'version = 1\n[golden]\ndir = "golden"\n' >animaudit.toml
exits 0 bless
exits 0 check --fail-on warning --format json
said "\"${deep}歩く.bvh\""
cp "$checkout/fixtures/demo/clips/wave.bvh" "$deep/歩く.bvh"
exits 1 check "$deep/歩く.bvh"
exits 0 bless
exits 0 check --fail-on warning

# A name whose case changes keeps its golden.
cp "$checkout/fixtures/demo/clips/walk.bvh" Step.bvh
exits 0 bless
mv Step.bvh moved
mv moved step.bvh
exits 0 check --fail-on warning

# A reference in the wrong case is a finding, even where the file system would follow it.
head -c 36 /dev/zero >data.bin
echo '{"asset": {"version": "2.0"}, "buffers": [{"uri": "data.bin", "byteLength": 36}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}], "nodes": [{"mesh": 0}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]}' >model.gltf
exits 0 check model.gltf
perl -pi -e 's/data/Data/' model.gltf
exits 1 check model.gltf
said Data.bin
rm model.gltf

if [[ $(uname) == MINGW* || -n ${WINEPREFIX:-} ]]; then
  exits 0 check "${deep//\//\\}歩く.bvh" '.\STEP.BVH' --fail-on warning --format json
  said '"step.bvh"'
  if [[ -n ${WINEPREFIX:-} ]]; then here=z:${PWD//\//\\}; else here=$(cygpath -w "$PWD"); fi
  exits 0 check "$here\\step.bvh" --fail-on warning --report "json=$here\\report.json"
  grep -qF '"step.bvh"' report.json
fi

if [[ " $* " == *" --git "* ]]; then
  git init -q
  git add step.bvh animaudit.toml golden/Step.*
  git -c user.name=test -c user.email=test@example.org commit -qm first
  cp "$checkout/fixtures/demo/clips/wave.bvh" step.bvh
  exits 1 check --since HEAD step.bvh
  said golden.
  exits 1 diff --against HEAD step.bvh
fi
