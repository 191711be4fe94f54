# Apart from CI, since a new advisory can turn it red without any change here.
name: Audit

on:
  pull_request:
    paths: [pnpm-lock.yaml]
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      # Not with --prod: the libraries that we bundle are devDependencies.
      - run: npx -y "$(node -p "require('./package.json').packageManager")" audit --audit-level moderate
