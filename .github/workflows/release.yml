# For a tag: makes the archives, tries each on its own system, and attaches them to a draft release.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  archives:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get upgrade -y && apt-get install -y bzip2 ca-certificates git make
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/setup build && make -j"$(nproc)" release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release

  try:
    needs: archives
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04, target: linux-x86_64}
          - {runner: ubuntu-24.04-arm, target: linux-aarch64}
          - {runner: windows-latest, target: windows-x86_64}
          - {runner: macos-latest, target: macos-aarch64}
          - {runner: macos-15-intel, target: macos-x86_64}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build/release
      - id: archive
        env:
          TARGET: ${{ matrix.target }}
        run: echo "path=$(ls build/release/rulec-*-"$TARGET".*)" >>"$GITHUB_OUTPUT"
      - uses: ./
        with:
          path: data
          archive: ${{ steps.archive.outputs.path }}
      - run: rulec build data -o generated --check
      - env:
          PYTHONUTF8: "1"
        run: python tests/package/ported.py "$(command -v rulec)"

  publish:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
