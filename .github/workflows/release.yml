name: release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./dev test
      - run: ./dev pack && rm build/packages/*.tar.gz # the static program takes the place of this tarball
      - run: ./dev cross --test
        env:
          RELEASE_URL: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}
      - name: Install the .deb, and hold its version to the tag
        run: |
          apt-get install -y ./build/packages/*.deb
          test "$(animaudit --version)" = "animaudit ${GITHUB_REF_NAME#v}"
          animaudit check fixtures/demo
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages
  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: build/packages
      - run: python -m pip install --no-index --find-links build/packages/wheels animaudit
      - run: tests/cross/same-verdict.sh --git --render
  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
      id-token: write # PyPI trusts this workflow, so it needs no token
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Make the release, whose files have no folders
        run: |
          sed -i -E 's#  (npm|wheels)/#  #' SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes \
            ./animaudit* npm/* wheels/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Publish to npm, and last the package that depends on the others
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#*:}:_authToken" "$NPM_TOKEN"
          for package in npm/animaudit-[a-z]*.tgz npm/animaudit-[0-9]*.tgz; do npm publish --access public "./$package"; done
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
