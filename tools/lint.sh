#!/usr/bin/env bash
# Runs every linter over a built tree, or with --format only formats. Use it through ./dev.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    if [[ -f $file ]]; then echo "$file"; fi
  done
}

mapfile -t cpp_files < <(files '*.cpp' '*.hpp')
if [[ ${1:-} == --format ]]; then
  exec clang-format-19 -i "${cpp_files[@]}"
fi

echo "clang-format"
clang-format-19 --dry-run --Werror "${cpp_files[@]}"

echo "shellcheck"
files dev .ci/run '*.sh' | xargs shellcheck --external-sources

echo "direction of includes"
if grep -rnE '#include "(checks|reports|runner)/' oracles || grep -rnE '#include "(reports|runner)/' checks ||
  grep -rn '#include "runner/' reports; then
  echo "Includes go from runner to reports to checks to oracles, never back." >&2
  exit 1
fi

echo "clang-tidy"
files '*.cpp' | xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 tools/tidy.sh
