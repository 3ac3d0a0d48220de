#!/usr/bin/env bash
# Runs actionlint on action.yml and the example workflows, laid out as in a repository that uses them.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh
need_conda actionlint

user=$(mktemp -d)
trap 'rm -rf "$user"' EXIT
mkdir -p "$user/.git" "$user/.github/workflows" "$user/tools/animaudit"
cp action.yml "$user/tools/animaudit"
cp docs/examples/github-*.yml "$user/.github/workflows"
cd "$user"
actionlint
