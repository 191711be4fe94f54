name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - name: Pack both packages
        run: |
          pnpm=$(node -p "require('./package.json').packageManager")
          for name in unplugin-x-cli x-cli-serve; do
            npx -y "$pnpm" -C "packages/$name" pack --pack-destination "$RUNNER_TEMP/packages"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: packages-node-${{ matrix.node }}
          path: ${{ runner.temp }}/packages

  # The other suites need Debian's packages.
  other-systems:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Build and run the core and e2e suites
        run: |
          pnpm=$(node -p "require('./package.json').packageManager")
          npx -y "$pnpm" test
          npx -y "$pnpm" test:e2e
