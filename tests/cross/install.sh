#!/usr/bin/env bash
# Installs each kind of package for this machine outside the checkout, and audits the flawed clips with it.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
packages=$checkout/build/packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir fixtures
cp -r "$checkout/fixtures/flawed" fixtures

# audits COMMAND...
audits() {
  local status=0
  "$@" check fixtures/flawed --ignore golden --format tsv >report.tsv || status=$?
  [[ $status == 1 ]]
  cmp report.tsv "$checkout/golden/reports/flawed.tsv"
}

(cd "$packages" && sha256sum --check --quiet SHA256SUMS)

tar -xzf "$packages"/animaudit-*-linux-x86_64.tar.gz
audits animaudit-*/bin/animaudit

echo '{}' >package.json
cp -r "$packages/npm" .
npm install --silent --offline --force --save-optional ./npm/*.tgz
# A lock file lists each platform, so this needs the packages of all of them.
[[ $(find npm -name '*.tgz' | wc -l) -lt 6 ]] || npm ci --silent --offline
audits npx --no-install animaudit
rm -r node_modules/@animaudit
status=0
npx --no-install animaudit --version 2>said.txt || status=$?
[[ $status == 2 ]]
grep -q '@animaudit/linux-x64 is not installed' said.txt

export PIP_NO_INDEX=1 PIP_FIND_LINKS="$packages/wheels /usr/share/python-wheels"
/usr/bin/python3 -m venv python
python/bin/pip install --quiet animaudit
audits python/bin/animaudit

cpack --config "$checkout/build/CPackConfig.cmake" -G DEB -B deb >/dev/null
dpkg-deb --extract deb/animaudit_*.deb deb/root
audits deb/root/usr/bin/animaudit

# The hook installs the wheel by itself.
git init -q project
cp fixtures/flawed/cut-short.bvh project
git -C project add .
if (cd project && PRE_COMMIT_HOME=$work/hooks pre-commit try-repo "$checkout" animaudit --all-files) >said.txt; then exit 1; fi
grep -q 'bvh.frame-count' said.txt
