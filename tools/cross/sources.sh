#!/usr/bin/env bash
# Unpacks Debian's source of each library into the folder $1, one folder a package. apt checks each download against
# Debian's signature. It has lists of its own here, so it needs no root and changes nothing of the machine's.
set -euo pipefail

# Debian 12's, as in a native build, unless another suite is named.
packages=(
  bzip2 draco fmtlib freetype giflib highway libcsv libuv1 libwebp libyaml libzip libzstd lz4 meshoptimizer mimalloc
  openssl pugixml re2 simdjson tree-sitter uriparser/trixie utf8proc xz-utils yaml-cpp zlib
)
suite=bookworm
folder=$1

missing=()
for package in "${packages[@]}"; do
  [[ $package == */* ]] || package+=/$suite
  [[ -d $folder/${package%/*} ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

mkdir -p "$folder"
work=$(mktemp -d "$folder/.apt.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache/archives/partial parts
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $suite" 'Component: main' | sort -u | sed -n 1p)
if [[ -z $mirror ]]; then
  echo "apt knows no mirror of Debian 12 ($suite). Run apt-get update on Debian 12, then try again." >&2
  exit 2
fi
printf '%s\n' "${missing[@]#*/}" | sort -u |
  sed "s|.*|deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror & main|" >sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
  -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
echo "Fetching the source of ${missing[*]%/*}" >&2
"${apt[@]}" source --only-source --download-only "${missing[@]}" >/dev/null
for package in "${missing[@]%/*}"; do
  dpkg-source --no-check --extract "$package"_*.dsc "$package" >/dev/null
  mv "$package" "$folder"
done
