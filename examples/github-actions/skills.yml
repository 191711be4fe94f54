# Copy to .github/workflows/ of a project that has unplugin-x-cli installed, and a config file that names its `jobs`.
# A pull request fails if a job fails, or if it breaks agents and lacks the label "breaks-agents". A tag publishes the archives.
name: Skills

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      # The document may come from the compiled app, as under NestJS.
      - run: npm run build --if-present
      - name: Build the skills and their archives
        run: |
          echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
          node_modules/.bin/x emit --format all --out dist/skills
          node_modules/.bin/x pack --out dist/archives
      - name: Run the jobs against the mock
        run: x test
      - name: Compare with the target branch
        if: github.event_name == 'pull_request'
        continue-on-error: ${{ contains(github.event.pull_request.labels.*.name, 'breaks-agents') }}
        shell: bash
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          git worktree add --detach .base "$BASE"
          # The pull request that adds x-cli has nothing to be compared with.
          compgen -G '.base/x-cli.config.*' > /dev/null || exit 0
          (cd .base && npm ci && npm run build --if-present && x emit --format all --out skills)
          x diff .base/skills dist/skills | sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: skills
          path: dist/archives
          include-hidden-files: true

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: skills
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip ./*.mcpb --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
