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
      matrix:
        node: [20, 22]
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
