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
    description: The path of a release's archive. Without one, animaudit is taken from the PATH, downloaded or built.
    default: ""
  release:
    description: The release to download, as OWNER/animaudit@v0.3.0. The default is the one that this action is from.
    default: ""
  sha256:
    description: The archive's checksum. The default for a download is the one that its release lists.
    default: ""
runs:
  using: composite
  steps:
    - id: install
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action-install.sh"'
      env:
        INPUT_ARCHIVE: ${{ inputs.archive }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_SHA256: ${{ inputs.sha256 }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
    - id: restore
      if: steps.install.outputs.build-key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/animaudit-build
        key: ${{ steps.install.outputs.build-key }}
    - if: steps.install.outputs.build-key != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action-install.sh" --build'
    # Saved before the audit, so that a gate which fails does not lose the build.
    - if: steps.install.outputs.build-key != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/animaudit-build
        key: ${{ steps.install.outputs.build-key }}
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
