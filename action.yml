name: animaudit
description: Audit animation assets, annotate the pull request and write a job summary.
inputs:
  paths:
    description: What to audit, one a line. The default is the project.
    default: ""
  since:
    description: Audit only what changed since this git revision, which must have been fetched.
    default: ""
  baseline:
    description: The baseline file, if the configuration names none.
    default: ""
  cache:
    description: A folder to keep results in.
    default: ""
  shard:
    description: I/N, to audit one part of the assets.
    default: ""
  json:
    description: Where to write the JSON report.
    default: ""
  args:
    description: More flags for `animaudit check`, separated by spaces.
    default: ""
  archive:
    description: The path of a release tarball. Without one, animaudit is taken from the PATH, or else built.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action.sh"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CACHE: ${{ inputs.cache }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_JSON: ${{ inputs.json }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_ARCHIVE: ${{ inputs.archive }}
