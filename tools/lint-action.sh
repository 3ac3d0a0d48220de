#!/usr/bin/env bash
# Runs actionlint on action.yml, our workflows and the one that `init` writes, laid out as in a repository that uses them.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh
need_conda actionlint

user=$(mktemp -d)
trap 'rm -rf "$user"' EXIT
mkdir -p "$user/.git" "$user/.github/workflows" "$user/tools/animaudit"
cp action.yml "$user/tools/animaudit"
cp docs/examples/github-*.yml .github/workflows/*.yml "$user/.github/workflows"
program=$PWD/build/animaudit
cd "$user"
"$program" init --ci >/dev/null
actionlint
