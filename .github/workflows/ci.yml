# This workflow has never been run. actionlint accepts it, and that is all that is known of it.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    # Ubuntu's browsers are snaps, so every check runs in the Debian that .ci/run is written for.
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init --shm-size=1g
    timeout-minutes: 40
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The gates take each release from history.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, test: scripts/test }
          - { os: windows-latest, test: scripts\test.cmd }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: ${{ matrix.test }}
        env:
          CI: "" # What needs Linux, Wine or nginx may skip here.
