#!/usr/bin/env bash
# Packs the build at $1, and uses the tarball as someone would who has none of the libraries.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cpack --config "$1/CPackConfig.cmake" -G TGZ -B packed
mkdir root
tar -xzf packed/animaudit-*.tar.gz -C root --strip-components=1
if ldd root/bin/animaudit | grep -vE "$work/root/|linux-vdso|ld-linux|lib[cm]\.so"; then
  echo "These come from outside the tarball." >&2
  exit 1
fi
root/bin/animaudit check "$checkout/fixtures/demo/clips"

LC_ALL=C.UTF-8 man --warnings --local-file root/share/man/man1/animaudit.1 >manual.txt 2>warnings.txt
grep -q -- --write-baseline manual.txt
diff warnings.txt /dev/null

status=0
INPUT_ARCHIVE=$(echo packed/animaudit-*.tar.gz) INPUT_PATHS=$checkout/fixtures/flawed INPUT_ARGS="--ignore clip" \
  INPUT_JSON=report.json RUNNER_TEMP=$work GITHUB_STEP_SUMMARY=summary.md "$checkout/tools/action.sh" >log.txt || status=$?
[[ $status == 1 ]]
grep -q '^::error file=.*cut-short.bvh,line=' log.txt
grep -q '^## animaudit: failed' summary.md
grep -q '"gate": "fail"' report.json
