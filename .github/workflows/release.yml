name: release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    # The tarball needs the C library of the system that built it, or a later one.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: ./dev test
      - run: ./dev pack
      - name: Install the .deb, and hold its version to the tag
        run: |
          apt-get install -y ./build/packages/*.deb
          test "$(animaudit --version)" = "animaudit ${GITHUB_REF_NAME#v}"
          animaudit check fixtures/demo
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
