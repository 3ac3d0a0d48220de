# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that each job needs, and how to get them. Sourced by ./dev and .ci/run.

build_packages=(
  g++ cmake ninja-build ccache pkgconf
  libcli11-dev libcsv-dev libfast-float-dev libfmt-dev libfreetype-dev libhwy-dev libpugixml-dev libssl-dev libtomlplusplus-dev
  libdraco-dev libmeshoptimizer-dev libsimdjson-dev libzip-dev libzstd-dev libbz2-dev liblz4-dev liblzma-dev
  libeigen3-dev libre2-dev libstb-dev liburiparser-dev libutf8proc-dev libutfcpp-dev libuv1-dev libwebp-dev
  libgif-dev libmimalloc-dev libnanoflann-dev libtree-sitter-dev libyaml-cpp-dev libyaml-dev nlohmann-json3-dev zlib1g-dev
)
test_packages=(aapt chromium fonts-dejavu-core libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev
  curl fish git git-lfs godot3-server jq man-db parallel pre-commit
  python3-joblib python3-jsonschema python3-lz4 python3-numpy python3-pil strace unzip zip zsh
  firefox-esr gstreamer1.0-plugins-good libegl1 libgl1-mesa-dri libgles2 webkit2gtk-driver xauth xvfb)
pack_packages=(dpkg-dev file)
cross_packages=(dpkg-dev make perl python3-six python3-wheel unicode-data unzip)
cross_test_packages=(python3-venv qemu-user wine wine64)
sanitize_packages=(clang-19 libclang-rt-19-dev llvm-19)
slurm_packages=(iproute2 munge slurm-wlm)
bench_packages=(assimp-utils)
lint_packages=(clang-format-19 clang-tidy-19 git shellcheck)
conformance_packages=(libxml2-utils python3 python3-jsonschema python3-numpy python3-pil)

zig_version=0.13.0
cache=${XDG_CACHE_HOME:-$HOME/.cache}/animaudit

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

# need_conda PROGRAM [VERSION] puts a program that Debian lacks on the PATH, from conda-forge. With no version, one that
# is there already will do.
need_conda() {
  local prefix=$cache/conda/$1${2:+-$2}
  [[ -n ${2:-} ]] || ! command -v "$1" >/dev/null || return 0
  PATH=$prefix/bin:$PATH
  [[ ! -x $prefix/bin/$1 ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "$1 ${2:+$2 }is missing. Install micromamba, which fetches it, and try again." >&2
    exit 2
  fi
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1${2:+=$2}" >&2
}

# Installs what the lock file of the checkout at $1 pins, with the machine's Node if it has one.
need_node_modules() {
  command -v npm >/dev/null || need nodejs npm
  local stamp=$1/node_modules/.installed-lock.json
  cmp -s "$1/package-lock.json" "$stamp" && return
  (cd "$1" && npm ci >&2)
  cp "$1/package-lock.json" "$stamp"
}
