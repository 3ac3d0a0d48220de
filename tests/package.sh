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
root/bin/animaudit check root/share/animaudit/fixtures/demo/clips

# Each relative link of the manual leads to a file that the package has.
find root/share/doc -name '*.md' -exec grep -HoP '\]\(\K[^):#]+(?=[)#])' {} + >links.txt
while IFS=: read -r page target; do
  [[ -e $(dirname "$page")/$target ]] || { echo "$page links to $target, which is not packaged." >&2 && exit 1; }
done <links.txt

LC_ALL=C.UTF-8 man --warnings --local-file root/share/man/man1/animaudit.1 >manual.txt 2>warnings.txt
grep -q -- --write-baseline manual.txt
diff warnings.txt /dev/null

for script in bash-completion/completions/animaudit zsh/vendor-completions/_animaudit fish/vendor_completions.d/animaudit.fish; do
  grep -q write-baseline "root/share/$script"
done

# The pre-commit hook installs the wheel of this very version.
grep -qF "\"animaudit==$(root/bin/animaudit --version | cut -d ' ' -f 2)\"" "$checkout/pyproject.toml"

# The action, with a folder in the place of GitHub's downloads.
tarball=$(echo "$work"/packed/animaudit-*.tar.gz)
tag=v$(root/bin/animaudit --version | cut -d ' ' -f 2)
release=$work/hub/team/animaudit/releases/download/$tag
mkdir -p "$release"
cp "$tarball" "$release/animaudit-${tag#v}-linux-x86_64.tar.gz"
for target in macos-aarch64 windows-x86_64; do install -D /dev/null "animaudit-${tag#v}-$target/bin/for-$target"; done
tar -czf "$release/animaudit-${tag#v}-macos-aarch64.tar.gz" animaudit-*-macos-aarch64
zip -qr "$release/animaudit-${tag#v}-windows-x86_64.zip" animaudit-*-windows-x86_64
(cd "$release" && sha256sum animaudit-* >SHA256SUMS)
export RUNNER_TEMP=$work GITHUB_PATH=$work/path GITHUB_OUTPUT=$work/output GITHUB_SERVER_URL=file://$work/hub
export ACTION_REPOSITORY=team/animaudit RUNNER_OS=Linux RUNNER_ARCH=X64

# install_gives STATUS SETTING... Only the tools that the script needs are on its PATH, so no animaudit is.
mkdir tools
for tool in awk bash curl cut dirname find gzip mktemp mv sha256sum sort tar tr uname unzip xargs; do ln -s "$(command -v "$tool")" tools; done
install_gives() {
  local status=0
  : >path
  : >output
  env PATH="$work/tools" ACTION_REF=main "${@:2}" "$checkout/tools/action-install.sh" >log.txt || status=$?
  [[ $status == "$1" ]]
}

install_gives 0 INPUT_ARCHIVE="$tarball"
[[ -x $(<path)/animaudit ]]
install_gives 2 INPUT_ARCHIVE="$tarball" INPUT_SHA256=0123
install_gives 2 INPUT_RELEASE=team/animaudit@v9.9.9
grep -q 'has no archive for Linux on X64' log.txt
install_gives 0 ACTION_REF="$tag" RUNNER_OS=macOS RUNNER_ARCH=ARM64
[[ -f $(<path)/for-macos-aarch64 ]]
install_gives 0 ACTION_REF="$tag" RUNNER_OS=Windows
[[ -f $(<path)/for-windows-x86_64 ]]
install_gives 2 RUNNER_OS=Windows
grep -q 'builds only on Linux' log.txt

install_gives 0
grep -qE '^build-key=animaudit-.*-[0-9a-f]{64}$' output
install -D "$tarball" animaudit-build/animaudit.tar.gz
"$checkout/tools/action-install.sh" --build
[[ -x $(<path)/animaudit ]]

install_gives 0 ACTION_REF="$tag"
[[ ! -s output ]]
status=0
PATH=$(<path):$PATH INPUT_PATHS=$checkout/fixtures/flawed INPUT_ARGS="--ignore clip" \
  INPUT_JSON=report.json GITHUB_STEP_SUMMARY=summary.md "$checkout/tools/action.sh" >log.txt || status=$?
[[ $status == 1 ]]
grep -q '^::error file=.*cut-short.bvh,line=' log.txt
grep -q '^## animaudit: failed' summary.md
grep -q '"gate": "fail"' report.json

echo changed >>"$release/animaudit-${tag#v}-linux-x86_64.tar.gz"
install_gives 2 ACTION_REF="$tag"
grep -q 'has the checksum' log.txt
[[ ! -s path ]]
