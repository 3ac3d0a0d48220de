#!/usr/bin/env bash
# Runs every linter over a built tree, or with --format only formats, or with --includes only compiles each source
# alone. Use it through ./dev.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    if [[ -f $file ]]; then echo "$file"; fi
  done
}

mapfile -t cpp_files < <(files '*.cpp' '*.hpp')
mapfile -t script_files < <(files '*.ts' '*.js')
if [[ ${1:-} == --format ]]; then
  npx --no-install prettier --log-level warn --write "${script_files[@]}"
  exec clang-format-19 -i "${cpp_files[@]}"
fi

# The build joins a folder's sources, which hides an include that one of them lacks.
if [[ ${1:-} == --includes ]]; then
  files {oracles,checks,repairs,reports,runner,fixtures}/'*.cpp' |
    xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 tools/compile-alone.sh
  exit
fi

echo "clang-format"
clang-format-19 --dry-run --Werror "${cpp_files[@]}"

echo "prettier"
npx --no-install prettier --log-level warn --check "${script_files[@]}"

echo "shellcheck"
files dev .ci/run '*.sh' | xargs shellcheck --external-sources

echo "actionlint"
tools/lint-action.sh

echo "eslint"
npx --no-install eslint --max-warnings 0 .

echo "tsc"
npx --no-install tsc

echo "direction of includes"
tools/lint-includes.sh

echo "the platform code, for Linux, macOS and Windows"
tools/cross/compile-platform.sh

echo "clang-tidy"
# Each line is an object file and its source, which is mostly a whole folder in one unit. The last are the slowest.
ninja -C build -t commands | sed -nE 's/.* -o ([^ ]+\.o) -c ([^ ]+)$/\1 \2/p' | grep -vE '/(generated|node_modules)/' | tac |
  xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 2 tools/tidy.sh
