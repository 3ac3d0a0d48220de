name: animations
on: pull_request
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          lfs: true
          submodules: true
      # A checkout of animaudit at a release's tag. OWNER/animaudit@TAG works the same, and needs no checkout.
      - uses: ./tools/animaudit
        with:
          since: origin/${{ github.base_ref }}
