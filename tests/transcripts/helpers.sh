#!/usr/bin/env bash
# The short commands that the transcripts use.

# judge ARGUMENT... prints the severity, rule and message of each finding, or that there is none.
judge() {
  local report status=0
  report=$(animaudit "$@" --format tsv) || status=$?
  ((status < 2)) || return "$status"
  awk -F '\t' 'NR > 1 { print $1, $2 ":", $12 } END { if (NR < 2) print "no findings" }' <<<"$report"
}

# check ARGUMENT... is `judge check`.
check() { judge check "$@"; }

# edit FILE FILTER changes a JSON file with jq.
edit() { jq -c "$2" "$1" >.edited && mv .edited "$1"; }

# change FILE FILTER prints what a diff makes of that edit, and leaves the file as it was.
change() { jq -c "$2" "$1" >"new-$1" && judge diff "$1" "new-$1" && rm "new-$1"; }

# broken FILE FILTER ARGUMENT... prints what a check makes of that edit, and leaves the file as it was.
broken() { jq -c "$2" "$1" >"new-$1" && check "new-$1" "${@:3}" && rm "new-$1"; }

# py CODE runs Python, with struct.
py() { /usr/bin/python3 -c "import struct; $1"; }

# np CODE runs it with numpy too.
np() { py "import numpy as np; $1"; }
