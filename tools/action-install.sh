#!/usr/bin/env bash
# Puts animaudit on the PATH of a GitHub job's later steps. If there is none to be had, it sets the output `build-key`,
# and action.yml restores that cache and calls it again with --build.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d "$RUNNER_TEMP/animaudit.XXXXXX")

fail() {
  echo "::error::$1"
  exit 2
}

# GitHub's macOS has Bash 3.2 and no sha256sum.
lower_case() { tr '[:upper:]' '[:lower:]' <<<"$1"; }
checksum_of() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1; }

# What follows the version in the name of this runner's archive.
archive_ending() {
  local processor=x86_64
  [[ $RUNNER_ARCH == X64 ]] || processor=$(lower_case "${RUNNER_ARCH/ARM64/aarch64}")
  if [[ $RUNNER_OS == Windows ]]; then
    echo "windows-$processor.zip"
  else
    echo "$(lower_case "$RUNNER_OS")-$processor.tar.gz"
  fi
}

# unpack ARCHIVE [SHA256]
unpack() {
  local actual
  actual=$(checksum_of "$1")
  [[ -z ${2:-} || $actual == "$(lower_case "$2")" ]] || fail "${1##*/} has the checksum $actual, and $2 is due."
  if [[ $1 == *.zip ]]; then
    { unzip -q "$1" -d "$work/zip" && mv "$work"/zip/*/* "$work"; } || fail "${1##*/} is no archive of animaudit."
  else
    tar -xzf "$1" -C "$work" --strip-components=1 || fail "${1##*/} is no tarball."
  fi
  echo "$work/bin" >>"$GITHUB_PATH"
}

# download OWNER/NAME@TAG. Returns 1 if that release has no archive for this runner.
download() {
  local tag=${1#*@} archive listed
  local address=$GITHUB_SERVER_URL/${1%@*}/releases/download/$tag
  archive=animaudit-${tag#v}-$(archive_ending)
  curl -fsSL --retry 3 -o "$work/$archive" "$address/$archive" || return 1
  listed=${INPUT_SHA256:-$(curl -fsSL --retry 3 "$address/SHA256SUMS" | awk -v name="$archive" 'tolower($2) == name { print $1 }')}
  [[ -n $listed ]] || fail "$1 lists no checksum for $archive."
  unpack "$work/$archive" "$listed"
}

# The release that this action is from. GitHub says so for OWNER/NAME@TAG, and git does for a submodule.
own_release() {
  local tag origin
  if [[ -n ${ACTION_REPOSITORY:-} ]]; then
    [[ $ACTION_REF != v[0-9]* ]] || echo "$ACTION_REPOSITORY@$ACTION_REF"
  elif [[ -e $checkout/.git ]] && tag=$(git -C "$checkout" describe --exact-match --tags --match 'v[0-9]*' 2>/dev/null); then
    origin=$(git -C "$checkout" remote get-url origin)
    [[ ! ${origin%.git} =~ ([^/:]+/[^/]+)$ ]] || echo "${BASH_REMATCH[1]}@$tag"
  fi
}

sources_digest() {
  cd "$checkout"
  find CMakeLists.txt package-lock.json cmake oracles checks repairs reports runner -type f -print0 |
    LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum | cut -d ' ' -f 1
}

if [[ ${1:-} == --build ]]; then
  kept=$RUNNER_TEMP/animaudit-build/animaudit.tar.gz
  if [[ ! -f $kept ]]; then
    "$checkout/dev" pack
    install -D -m 644 "$checkout"/build/packages/*.tar.gz "$kept"
  fi
  unpack "$kept"
elif [[ -n ${INPUT_ARCHIVE:-} ]]; then
  unpack "$INPUT_ARCHIVE" "${INPUT_SHA256:-}"
elif [[ -n ${INPUT_RELEASE:-} ]]; then
  download "$INPUT_RELEASE" || fail "$INPUT_RELEASE has no archive for $RUNNER_OS on $RUNNER_ARCH."
elif ! command -v animaudit >/dev/null; then
  release=$(own_release)
  if [[ -z $release ]] || ! download "$release"; then
    [[ -z ${INPUT_SHA256:-} ]] || fail "A checksum was given, and there is no release to hold to it."
    [[ $RUNNER_OS == Linux ]] || fail "On $RUNNER_OS the action needs a release or an archive; it builds only on Linux."
    echo "build-key=animaudit-$(uname -m)-$(sources_digest)" >>"$GITHUB_OUTPUT"
  fi
fi
