# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that each job needs, and how to get them. Sourced by ./dev and .ci/run.

build_packages=(
  g++ cmake ninja-build ccache pkgconf
  libcli11-dev libcsv-dev libfast-float-dev libfmt-dev libfreetype-dev libhwy-dev libpugixml-dev libssl-dev libtomlplusplus-dev
  libdraco-dev libmeshoptimizer-dev libsimdjson-dev libzip-dev libzstd-dev libbz2-dev liblz4-dev liblzma-dev
  libeigen3-dev libre2-dev libstb-dev liburiparser-dev libutfcpp-dev libuv1-dev libwebp-dev
  libgif-dev libmimalloc-dev libnanoflann-dev libtree-sitter-dev libyaml-cpp-dev libyaml-dev nlohmann-json3-dev zlib1g-dev
)
test_packages=(aapt chromium fonts-dejavu-core libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev
  curl fish git git-lfs godot3-server man-db parallel pre-commit
  python3-joblib python3-jsonschema python3-lz4 python3-numpy python3-pil strace zip zsh)
pack_packages=(dpkg-dev file)
sanitize_packages=(clang-19 libclang-rt-19-dev llvm-19)
bench_packages=(assimp-utils)
lint_packages=(clang-format-19 clang-tidy-19 g++-mingw-w64-x86-64-posix git shellcheck)
conformance_packages=(libxml2-utils python3 python3-jsonschema python3-numpy python3-pil)

# Installs those of the packages named that are missing. Off Debian, CMake says what it cannot find.
need() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }; then
      as_root=(sudo)
    else
      echo "Packages are missing. Run this as root, then try again:" >&2
      echo "  apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
      exit 2
    fi
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# Puts a program that Debian lacks on the PATH, from conda-forge.
need_conda() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/animaudit/conda/$1
  PATH+=:$prefix/bin
  command -v "$1" >/dev/null && return
  if ! command -v micromamba >/dev/null; then
    echo "$1 is missing. Install it, or install micromamba and try again." >&2
    exit 2
  fi
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1" >&2
}

# Installs what the lock file of the checkout at $1 pins, with the machine's Node if it has one.
need_node_modules() {
  command -v npm >/dev/null || need nodejs npm
  local stamp=$1/node_modules/.installed-lock.json
  cmp -s "$1/package-lock.json" "$stamp" && return
  (cd "$1" && npm ci >&2)
  cp "$1/package-lock.json" "$stamp"
}
