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

echo "actionlint"
tools/lint-action.sh

echo "eslint"
npx --no-install eslint --max-warnings 0 .

echo "tsc"
npx --no-install tsc

echo "direction of includes"
if grep -rnE '#include "(checks|reports|runner)/' oracles || grep -rnE '#include "(reports|runner)/' checks ||
  grep -rn '#include "runner/' reports; then
  echo "Includes go from runner to reports to checks to oracles, never back." >&2
  exit 1
fi

echo "clang-tidy"
# Each line is an object file and its source, which is mostly a whole folder in one unit. The last are the slowest.
ninja -C build -t commands | sed -nE 's/.* -o ([^ ]+\.o) -c ([^ ]+)$/\1 \2/p' | grep -v /generated/ | tac |
  xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 2 tools/tidy.sh
