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

# unpack TARBALL [SHA256]
unpack() {
  local actual
  actual=$(sha256sum <"$1" | cut -d ' ' -f 1)
  [[ -z ${2:-} || $actual == "${2,,}" ]] || fail "${1##*/} has the checksum $actual, and $2 is due."
  tar -xzf "$1" -C "$work" --strip-components=1 || fail "${1##*/} is no tarball."
  echo "$work/bin" >>"$GITHUB_PATH"
}

# download OWNER/NAME@TAG. Returns 1 if that release has no tarball for this machine.
download() {
  local tag=${1#*@} tarball listed
  local address=$GITHUB_SERVER_URL/${1%@*}/releases/download/$tag
  tarball=animaudit-${tag#v}-$(uname -s)-$(uname -m).tar.gz
  curl -fsSL --retry 3 -o "$work/$tarball" "$address/$tarball" || return 1
  listed=${INPUT_SHA256:-$(curl -fsSL --retry 3 "$address/SHA256SUMS" | awk -v name="$tarball" '$2 == name { print $1 }')}
  [[ -n $listed ]] || fail "$1 lists no checksum for $tarball."
  unpack "$work/$tarball" "$listed"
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
  find CMakeLists.txt package-lock.json cmake oracles checks reports runner -type f -print0 |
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
  download "$INPUT_RELEASE" || fail "$INPUT_RELEASE has no tarball for $(uname -sm)."
elif ! command -v animaudit >/dev/null; then
  release=$(own_release)
  if [[ -z $release ]] || ! download "$release"; then
    [[ -z ${INPUT_SHA256:-} ]] || fail "A checksum was given, and there is no release to hold to it."
    echo "build-key=animaudit-$(uname -m)-$(sources_digest)" >>"$GITHUB_OUTPUT"
  fi
fi
