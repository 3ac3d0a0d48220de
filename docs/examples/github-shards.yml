name: all animations
on:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          submodules: true
      - uses: actions/cache@v4
        with:
          path: .animaudit-cache
          key: animaudit-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: animaudit-${{ matrix.shard }}-
      - uses: ./tools/animaudit
        continue-on-error: true # the merged report decides
        with:
          archive: tools/animaudit.tar.gz
          cache: .animaudit-cache
          shard: ${{ matrix.shard }}/4
          json: shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
  gate:
    needs: audit
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          tar -xzf tools/animaudit.tar.gz -C "$RUNNER_TEMP" --strip-components=1
          "$RUNNER_TEMP/bin/animaudit" merge shard-*.json --format markdown >>"$GITHUB_STEP_SUMMARY"
