#!/usr/bin/env bash
# Prints the share of branches that the tests took, for each folder, from the counts in build/coverage. It also leaves
# each source there with its counts. Use it through ./dev coverage.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
folder=build/coverage

llvm-profdata-19 merge --sparse --failure-mode=all "$folder"/counts/*.profraw -o "$folder/all.profdata"
inputs=("$folder/animaudit" --object "$folder/animaudit-tests" --instr-profile "$folder/all.profdata"
  --sources oracles checks repairs reports runner)
llvm-cov-19 show --show-branches=count --output-dir "$folder/sources" "${inputs[@]}"
llvm-cov-19 export --format=lcov --summary-only "${inputs[@]}" | awk -F : -v root="$PWD/" '
  $1 == "SF" { name = substr($2, length(root) + 1); sub("/[^/]*$", "", name) }
  $1 == "BRF" { all[name] += $2; all["~ the whole"] += $2 }
  $1 == "BRH" { taken[name] += $2; taken["~ the whole"] += $2 }
  END { for (name in all) if (all[name] > 0) printf "%-32s %5.1f%% of %d\n", name, 100 * taken[name] / all[name], all[name] }' |
  LC_ALL=C sort | sed 's/^~ \(the whole\)/\1  /'
echo "Each source is under $folder/sources, with its counts."
