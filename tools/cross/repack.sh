#!/usr/bin/env bash
# Makes the npm package and the wheel of each target named, from its archive in build/packages, and then what spans
# all targets: the npm package that users install, and the Homebrew formula. Use it through ./dev cross.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/cross/targets.sh
source "$checkout/tools/cross/targets.sh"

version=$(version_of "$checkout")
summary='Linter and release gate for animation assets'
packages=$checkout/build/packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$packages/npm" "$packages/wheels"
# What an earlier version left here would be published with this one.
find "$packages" -type f -name 'animaudit-*' ! -name "*-${version}[-.]*" -delete

# pack_npm FOLDER NAME SETTING... Each setting is as `npm pkg set` takes it.
pack_npm() {
  cp "$checkout/packaging/README.md" "$checkout/LICENSE" "$1"
  (
    cd "$1"
    npm pkg set "name=$2" "version=$version" "description=$summary" license=MIT "${@:3}"
    npm pack --silent --pack-destination "$packages/npm"
  )
}

# copy_licences UNPACKED FOLDER
copy_licences() {
  mkdir -p "$2"
  cp -r "$1"/share/doc/animaudit/{LICENSE,NOTICES*,libraries} "$2"
}

# pack_npm_platform TARGET UNPACKED
pack_npm_platform() {
  local platform=${npm_platforms[$1]} folder=$work/npm-$1
  copy_licences "$2" "$folder/licenses"
  cp -r "$2/bin" "$folder"
  # Yarn cannot start a program that it keeps in a zip.
  echo '{"preferUnplugged": true}' >"$folder/package.json"
  pack_npm "$folder" "@animaudit/$platform" "os[0]=${platform%-*}" "cpu[0]=${platform#*-}"
}

# pack_wheel TARGET UNPACKED. pip puts what is under `scripts` on the PATH, so Python takes no part in a run.
pack_wheel() {
  local folder=$work/wheel-$1 platform
  local facts=$folder/animaudit-$version.dist-info
  copy_licences "$2" "$facts/licenses"
  mkdir "$folder/animaudit-$version.data"
  cp -r "$2/bin" "$folder/animaudit-$version.data/scripts"
  {
    printf '%s\n' 'Metadata-Version: 2.1' 'Name: animaudit' "Version: $version" "Summary: $summary" 'License: MIT' \
      'Description-Content-Type: text/markdown' ''
    cat "$checkout/packaging/README.md"
  } >"$facts/METADATA"
  {
    printf '%s\n' 'Wheel-Version: 1.0' 'Generator: animaudit' 'Root-Is-Purelib: false'
    for platform in ${wheel_platforms[$1]}; do echo "Tag: py3-none-$platform"; done
  } >"$facts/WHEEL"
  /usr/bin/python3 -m wheel pack --dest-dir "$packages/wheels" "$folder"
}

pack_npm_launcher() {
  local platform settings=(bin.animaudit=bin/animaudit.js 'engines.node=>=18')
  for platform in "${npm_platforms[@]}"; do settings+=("optionalDependencies[@animaudit/$platform]=$version"); done
  install -D "$checkout/packaging/animaudit.js" "$work/npm/bin/animaudit.js"
  echo '{"type": "module"}' >"$work/npm/package.json"
  pack_npm "$work/npm" animaudit "${settings[@]}"
}

# It names the archives that are there. They are downloaded from RELEASE_URL, or else taken from this folder.
write_formula() {
  local system processor archive
  local -A words=([aarch64]=arm [x86_64]=intel)
  for system in macos linux; do
    for processor in aarch64 x86_64; do
      archive=$(archive_of "$version" "$system-$processor")
      [[ -f $packages/$archive ]] || continue
      printf '  on_%s do\n    on_%s do\n      url "%s"\n      sha256 "%s"\n    end\n  end\n' "$system" "${words[$processor]}" \
        "${RELEASE_URL:-file://$packages}/$archive" "$(sha256sum <"$packages/$archive" | cut -d ' ' -f 1)"
    done
  done >"$work/downloads"
  [[ -s $work/downloads ]] || return 0
  sed -e "s/@VERSION@/$version/; s/@SUMMARY@/$summary/" -e "/@DOWNLOADS@/{r $work/downloads" -e 'd}' \
    "$checkout/packaging/animaudit.rb.in" >"$packages/animaudit.rb"
}

for target in "$@"; do
  unpack_archive "$packages/$(archive_of "$version" "$target")" "$work"
  pack_npm_platform "$target" "$work/animaudit-$version-$target"
  pack_wheel "$target" "$work/animaudit-$version-$target"
done
pack_npm_launcher
write_formula
