#!/usr/bin/env bash
# Checks that includes point one way. Run it from the root of a checkout, or of any tree that is laid out alike.
set -euo pipefail
status=0

# One line for each folder that includes a header of another: FROM TO.
edges=$(grep -rEo --include='*.[ch]pp' '^#include "[^"]+/' oracles checks repairs reports runner |
  sed -E 's|/[^/:]+:#include "| |; s|/$||' | awk '$1 != $2' | sort -u)

# refuse FROM TO ALLOWED WHY: no folder that matches FROM includes one that matches TO, unless that matches ALLOWED too.
refuse() {
  local wrong
  wrong=$(awk -v from="$1" -v to="$2" -v allowed="$3" '$1 ~ from && $2 ~ to && $2 !~ allowed { print $1 " includes " $2 }' <<<"$edges")
  [[ -z $wrong ]] && return
  printf '%s\n%s\n' "$wrong" "$4" >&2
  status=1
}

layers="Includes go from runner to reports and repairs, to checks, and to oracles, never back."
refuse '^oracles' '.' '^oracles' "$layers"
refuse '^checks' '.' '^(oracles|checks)' "$layers"
refuse '^reports' '^(runner|repairs)' '^$' "$layers"
refuse '^repairs' '^(runner|reports)' '^$' "$layers"
refuse '^oracles/io' '.' '^$' "oracles/io includes nothing else of ours."
refuse '^oracles/asset' '.' '^oracles/io' "oracles/asset knows no format and no model."
refuse '^oracles/(model|formats)/' '.' '^oracles/(io|asset|model)' "A model or a format includes only io, asset and model."
refuse '^runner/(audit|workspace|gate|git)' '^oracles/formats/' '^$' "The audit knows formats only through oracles/formats.hpp."
refuse '^(checks|reports|runner)' '^oracles/project/(gradle|npm|pub|xcode)' '^$' "Outside oracles/project, ask a Project and name no build system."

# tsort also finds a circle of three folders or more.
if ! circle=$(tsort <<<"$edges" 2>&1 >/dev/null); then
  printf '%s\nThese folders include each other.\n' "$circle" >&2
  status=1
fi
exit $status
