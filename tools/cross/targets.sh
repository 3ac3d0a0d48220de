# shellcheck shell=bash disable=SC2034
# The systems that ./dev cross builds for, and what npm and pip call each.

targets=(linux-x86_64 linux-aarch64 macos-aarch64 macos-x86_64 windows-x86_64)

declare -A npm_platforms=(
  [linux-x86_64]=linux-x64 [linux-aarch64]=linux-arm64
  [macos-x86_64]=darwin-x64 [macos-aarch64]=darwin-arm64
  [windows-x86_64]=win32-x64
)

# A static program serves glibc and musl alike.
declare -A wheel_platforms=(
  [linux-x86_64]='manylinux_2_17_x86_64 musllinux_1_1_x86_64'
  [linux-aarch64]='manylinux_2_17_aarch64 musllinux_1_1_aarch64'
  [macos-x86_64]=macosx_11_0_x86_64 [macos-aarch64]=macosx_11_0_arm64
  [windows-x86_64]=win_amd64
)

# The version in CMakeLists.txt of the checkout at $1.
version_of() { sed -nE 's/^project\(animaudit VERSION ([0-9.]+) .*/\1/p' "$1/CMakeLists.txt"; }

# archive_of VERSION TARGET
archive_of() {
  if [[ $2 == windows-* ]]; then echo "animaudit-$1-$2.zip"; else echo "animaudit-$1-$2.tar.gz"; fi
}

# unpack_archive ARCHIVE FOLDER
unpack_archive() {
  if [[ $1 == *.zip ]]; then unzip -q "$1" -d "$2"; else tar -xzf "$1" -C "$2"; fi
}
